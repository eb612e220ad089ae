name: An A2A 1.0 agent gets its own methods, shapes and version header
basis: {spec: "A2A 1.0 sections 3.6.1, 4.1.4 and 9.4"}
requires: [a2a-1.0]
agents:
  port:
    kind: script
    dialect: "1.0"
    replies: [{state: working}, Noon]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
    received:
      port:
        - message: {role: ROLE_USER, kind: {absent: true}, taskId: {absent: true}, parts: [{equals: {text: go}}]}
          params: {tenant: {absent: true}}
    requests:
      port:
        includes:
          - {rpc: SendMessage, headers: {a2a-version: "1.0"}}
          - {rpc: GetTask, headers: {a2a-version: "1.0"}, params: {id: {matches: .}}}
