name: Text that was changed after signing fails the task
basis: {documented: "openapi.yaml, PeerTrust and PlanSignatures"}
tags: [D25]
agents:
  echo:
    kind: echo
    signs: tampered
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {lacks: 'verified="yes"'}}
        reply: Done.
    events:
      - task.finished: {state: failed, error: {absent: false}, signatures: {ok: false, signed: 1, verified: 0}}
