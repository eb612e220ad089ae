name: A 1.0 card whose only JSON-RPC interface is 0.3 is spoken to in 0.3
basis: {spec: "A2A 1.0 sections 3.6 and 8.3.2"}
requires: [a2a-0.3, a2a-1.0]
agents:
  port:
    kind: script
    dialect: "0.3"
    card:
      url: null
      supportedInterfaces:
        - {url: "https://port.example/rest", protocolBinding: HTTP+JSON, protocolVersion: "1.0"}
        - {url: "https://port.example/", protocolBinding: JSONRPC, protocolVersion: "0.3"}
    replies: [{state: working}, Noon]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
    requests:
      port: {includes: [{rpc: message/send}], lacks: SendMessage}
