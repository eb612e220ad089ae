name: A valid signature is reported to the client and to the LLM
basis: {documented: "openapi.yaml, PeerTrust and PlanSignatures"}
agents:
  echo:
    kind: echo
    signs: true
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="yes"', "echo: hello"]}}
        reply: Done.
    events:
      - task.artifact: {signatures: {ok: true, signed: 1, verified: 1, unsigned: 0}}
      - task.finished: {state: completed, signatures: {ok: true, signed: 1, verified: 1, unsigned: 0}}
