name: A task that fails after its stream was cut off has failed
basis: {spec: "A2A 1.0 section 3.5.2; A2A 0.3 section 7.9"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - {chunks: ["High water ", {then: close}], state: failed, message: The tide table cannot be read}
steps:
  - send: Find the tides
    outcome: failure
