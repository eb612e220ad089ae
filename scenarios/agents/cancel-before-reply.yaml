name: A Bindu task is cancelled when the client leaves before the agent has answered the message
basis: {policy: "docs/gateway/planner.md"}
requires: [early-cancel]
agents:
  slow: {kind: script, replies: [{then: hang}]}
steps:
  - plan: {question: Ask slow}
    leave_after: {received: slow}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
    cancels: {slow: 1}
