name: An answer with no signature completes, and is called unsigned
basis: {documented: "openapi.yaml, PeerTrust and PlanSignatures"}
agents:
  echo:
    kind: echo
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="unsigned"', "echo: hello"]}}
        reply: Done.
    events:
      - task.finished: {state: completed, signatures: {ok: true, signed: 0, verified: 0, unsigned: 1}}
