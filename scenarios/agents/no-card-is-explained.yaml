name: A call that fails after no card was had says so
basis: {policy: "docs/gateway/planner.md: the dialect was a guess, and the agent's error does not show it"}
requires: [hosted-agents]
agents:
  port: {kind: echo, dialect: "1.0", card: false}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - reply: Done.
    events:
      - task.finished: {state: failed, error: {matches: "(?i)card"}}
