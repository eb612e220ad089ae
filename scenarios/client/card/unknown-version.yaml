name: An interface of a version that it does not know is passed over
basis: {spec: "A2A 1.0 section 3.6.3"}
client: {level: answer, dialect: "1.0", bindings: [jsonrpc, rest], streams: false}
agents:
  agent:
    kind: script
    decoy: version
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
