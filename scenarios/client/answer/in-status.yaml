name: With no artifact, the status message is the answer
basis: {spec: "A2A 1.0 section 4.1.2; A2A 0.3 section 6.2"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - {message: High water is at noon}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
