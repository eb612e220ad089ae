name: An error in the middle of a stream is a failure
basis: {spec: "A2A 1.0 section 3.3.2; A2A 0.3 section 8"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - chunks: ["High water ", {error: {code: -32603, message: The tide table cannot be read}}]
        state: failed
steps:
  - send: Find the tides
    outcome: failure
