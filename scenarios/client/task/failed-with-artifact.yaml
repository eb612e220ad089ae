name: A task that failed is a failure, though it has an artifact
basis: {spec: "A2A 1.0 section 4.1.3; A2A 0.3 section 6.3"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: failed, text: High water is at}
steps:
  - send: Find the tides
    outcome: failure
