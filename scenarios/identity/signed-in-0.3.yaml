name: An A2A 0.3 agent's signed artifact verifies
basis: {policy: A signature means the same in every dialect}
requires: [a2a-0.3]
agents:
  echo:
    kind: echo
    dialect: "0.3"
    signs: true
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="yes"', "echo: hello"]}}
        reply: Done.
    events:
      - task.finished: {state: completed, signatures: {equals: {ok: true, signed: 1, verified: 1, unsigned: 0}}}
