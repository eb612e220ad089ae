name: A task that the gateway named is cancelled if the reply to its message is lost
basis: {policy: "docs/gateway/planner.md"}
requires: [early-cancel]
agents:
  slow: {kind: script, replies: [{then: reset}]}
steps:
  - plan: {question: Start the work}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
      - reply: It failed.
    events:
      - task.finished: {state: failed}
    received: {slow: {count: 1}}
    cancels: {slow: 1}
