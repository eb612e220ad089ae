name: A closing remark does not take the artifact's place
basis: {spec: "A2A 1.0 section 3.7; A2A 0.3 section 6.7"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - {text: High water is at noon, message: All done}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
