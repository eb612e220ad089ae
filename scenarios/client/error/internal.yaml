name: An internal error is a failure
basis: {spec: "A2A 1.0 section 3.3.2; A2A 0.3 section 11.2.2"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - error: {code: -32603, message: The tide table cannot be read}
steps:
  - send: Find the tides
    outcome: failure
