name: The tenant of the card's interface is in every request
basis: {spec: "A2A 1.0 section 8.3.2"}
requires: [a2a-1.0]
agents:
  port:
    kind: script
    dialect: "1.0"
    tenant: north
    replies: [{state: working}, Noon]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
    requests:
      port:
        includes:
          - {rpc: SendMessage, params: {tenant: north}}
          - {rpc: GetTask, params: {tenant: north}}
