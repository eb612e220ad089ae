name: A stream may hold only the completed task
basis: {spec: "A2A 1.0 section 3.1.2; A2A 0.3 section 7.2.1"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - {text: High water is at noon, at_once: true}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
