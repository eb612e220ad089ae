name: A DID document with another id does not satisfy a pin
basis: {documented: "openapi.yaml, PeerTrust and PlanSignatures"}
tags: [D18]
agents:
  echo:
    kind: echo
    signs: true
    did_document: other-id
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {lacks: 'verified="yes"'}}
        reply: Done.
    events:
      - task.finished: {state: failed}
