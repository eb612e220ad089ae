name: A card that comes after the plan has begun still decides the dialect
basis: {policy: "docs/gateway/planner.md: a host that scales to zero takes seconds to answer"}
requires: [a2a-1.0, hosted-agents]
tags: [slow]
agents:
  port: {kind: echo, dialect: "1.0", host: {wait_for: task.started}}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: "echo: go"}}
        reply: Done.
    received:
      port: [text: go]
