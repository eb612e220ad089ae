name: An agent's key is resolved once, not for every answer
basis: {policy: A second call should not pay for a second lookup}
requires: [hardening]
agents:
  echo:
    kind: echo
    signs: true
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    requests:
      echo: {includes: [{method: POST, path: {matches: /did/resolve$}, body: {did: "${agents.echo.did}"}}]}
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: again}}
      - reply: Done.
    events:
      - task.finished: {signatures: {equals: {ok: true, signed: 1, verified: 1, unsigned: 0}}}
    requests:
      echo: {each: {path: {lacks: resolve}}}
