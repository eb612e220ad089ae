name: An error with a code that it does not know is a failure
basis: {spec: "A2A 1.0 section 3.3.2; A2A 0.3 section 11.2.2"}
client: {level: answer, bindings: [jsonrpc]}
agents:
  agent:
    kind: script
    replies:
      - error: {code: 4711, message: The gauge cannot be reached, data: {gauge: 7}}
steps:
  - send: Find the tides
    outcome: failure
