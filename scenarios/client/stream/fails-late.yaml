name: A task that fails after its last chunk has failed
basis: {spec: "A2A 1.0 section 4.1.3; A2A 0.3 section 6.3"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - {chunks: ["High water ", is at], state: failed, message: The tide table cannot be read}
steps:
  - send: Find the tides
    outcome: failure
