name: A signature by a key that is not in the DID document fails the task
basis: {documented: "openapi.yaml, PeerTrust and PlanSignatures"}
tags: [D25]
agents:
  echo:
    kind: echo
    signs: other-key
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {lacks: 'verified="yes"'}}
        reply: Done.
    events:
      - task.finished: {state: failed, signatures: {ok: false, signed: 1, verified: 0}}
