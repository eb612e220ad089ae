name: An artifact's signature covers its text as UTF-8
basis: {documented: "openapi.yaml, PeerTrust and PlanSignatures"}
agents:
  echo:
    kind: echo
    signs: true
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: café ☃ 😀}}
      - reply: Done.
    events:
      - task.finished: {state: completed, signatures: {ok: true, signed: 1, verified: 1, unsigned: 0}}
