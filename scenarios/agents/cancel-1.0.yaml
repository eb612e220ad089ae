name: An A2A 1.0 agent is told not to block, so its task is cancelled when the client leaves
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-1.0]
agents:
  slow: {kind: script, dialect: "1.0", replies: [{state: working}]}
steps:
  - plan: {question: Ask slow}
    leave_after: {polled: slow}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
    received:
      slow: [{params: {configuration: {returnImmediately: true}}}]
    cancels: {slow: 1}
