name: An A2A 0.3 agent picks its own task id and is polled by it
basis: {spec: "A2A 0.3 sections 7.1 and 7.3"}
requires: [a2a-0.3]
agents:
  port:
    kind: script
    dialect: "0.3"
    replies:
      - {state: working}
      - Noon
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
    received:
      port: [{message: {taskId: {absent: true}}}]
    requests:
      port: {includes: [{rpc: tasks/get, params: {id: {matches: .}}}]}
