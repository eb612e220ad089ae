name: An empty reply is a failure
basis: {spec: "A2A 1.0 section 3.3.2; A2A 0.3 section 11.2.2"}
client: {level: answer, bindings: [jsonrpc, rest]}
agents:
  agent:
    kind: script
    replies:
      - {body: ""}
steps:
  - send: Find the tides
    outcome: failure
