name: The response to another request is not taken for its own
basis: {spec: "JSON-RPC 2.0 section 5"}
client: {level: advice, dialect: "0.3", bindings: [jsonrpc], streams: false}
agents:
  agent:
    kind: script
    replies:
      - body:
          jsonrpc: "2.0"
          id: another-request
          result: {kind: message, messageId: m1, role: agent, parts: [{kind: text, text: Low water}]}
steps:
  - send: Find the tides
    outcome: failure
