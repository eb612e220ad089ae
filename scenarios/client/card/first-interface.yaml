name: Of the interfaces that it speaks, it takes the first
basis: {spec: "A2A 1.0 section 8.3.2"}
client: {level: must, dialect: "1.0", streams: false}
agents:
  agent:
    kind: script
    decoy: later
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
