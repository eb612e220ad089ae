name: An A2A 0.3 agent is told not to block, so its task is cancelled when the client leaves
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-0.3]
agents:
  slow: {kind: script, dialect: "0.3", replies: [{state: working}]}
steps:
  - plan: {question: Ask slow}
    leave_after: {polled: slow}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
    received:
      slow: [{params: {configuration: {blocking: false}}}]
    cancels: {slow: 1}
