name: A task that failed with no message is no empty success
basis: {spec: "A2A 1.0 section 4.1.3; A2A 0.3 section 6.3"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - {state: failed}
steps:
  - send: Find the tides
    outcome: failure
