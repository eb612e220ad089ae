name: A task that can no longer be polled is cancelled
basis: {policy: "docs/gateway/planner.md"}
requires: [fast-polling]
agents:
  port:
    kind: script
    replies:
      - {state: working}
      - {status: 403, body: Not for you}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - reply: It failed.
    events:
      - task.finished: {state: failed}
    cancels: {port: 1}
