name: An interface whose binding it does not know is passed over
basis: {spec: "A2A 1.0 section 8.3.2; A2A 0.3 section 5.6.3"}
client: {level: must, streams: false}
agents:
  agent:
    kind: script
    decoy: binding
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
