name: With no DID document the answer is of unknown origin, and signatures is null
basis: {documented: "openapi.yaml, PeerTrust and PlanSignatures"}
agents:
  echo:
    kind: echo
    signs: true
    did_document: false
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="unknown"', "echo: hello"]}}
        reply: Done.
    events:
      - task.finished: {state: completed, signatures: null}
