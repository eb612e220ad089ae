name: It sends a message, and gives the artifact of the completed task
basis: {spec: "A2A 1.0 section 3.1.1; A2A 0.3 section 11.2"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
