name: Members of a reply that it does not know are ignored
basis: {spec: "A2A 1.0 section 5.7"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - {text: High water is at noon, style: unknown-members}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
