name: The history is not the answer
basis: {spec: "A2A 1.0 section 3.7; A2A 0.3 section 6.1"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - {text: High water is at noon, history: Let me look that up}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon, lacks: [Let me look that up, Find the tides]}
