name: A card with the members of both versions is read as 1.0
basis: {spec: "A2A 1.0 section 8.3.2"}
requires: [a2a-1.0]
agents:
  port:
    kind: script
    dialect: "1.0"
    card: {url: "https://port.example/old", protocolVersion: 0.3.0, preferredTransport: JSONRPC}
    replies: [Noon]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
    requests:
      port: {includes: [{rpc: SendMessage}], lacks: message/send}
