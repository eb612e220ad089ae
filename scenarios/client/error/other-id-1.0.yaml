name: The response to another request is not taken for its own
basis: {spec: "JSON-RPC 2.0 section 5"}
client: {level: advice, dialect: "1.0", bindings: [jsonrpc], streams: false}
agents:
  agent:
    kind: script
    replies:
      - body:
          jsonrpc: "2.0"
          id: another-request
          result: {message: {messageId: m1, role: ROLE_AGENT, parts: [{text: Low water}]}}
steps:
  - send: Find the tides
    outcome: failure
