name: Only failed polls in a row count against a task
basis: {policy: "docs/gateway/planner.md"}
requires: [fast-polling]
agents:
  port:
    kind: script
    replies:
      - {state: working}
      - &busy {status: 503, body: Restarting}
      - *busy
      - {state: working}
      - *busy
      - *busy
      - {state: working}
      - *busy
      - *busy
      - Noon
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
