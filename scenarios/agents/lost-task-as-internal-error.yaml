name: A lost task that the agent reports as an internal error is not polled for ever
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-0.3, fast-polling]
tags: [slow]
agents:
  port:
    kind: script
    dialect: "0.3"
    replies:
      - {state: working}
      - {error: {code: -32603, message: Task not found}}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Task not found}}
        reply: Done.
    received: {port: {count: 1}}
    events:
      - task.finished: {state: failed}
