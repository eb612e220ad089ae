name: A Message in place of a Task is the answer
basis: {spec: "A2A 1.0 section 3.1.1; A2A 0.3 section 7.1"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - {as: message, text: High water is at noon}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
