name: Optional members may be missing
basis: {spec: "A2A 1.0 section 5.7; A2A 0.3 section 6.1"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - {text: High water is at noon, style: sparse}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
