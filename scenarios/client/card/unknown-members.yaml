name: Members of a card that it does not know are ignored
basis: {spec: "A2A 1.0 section 5.7; A2A 0.3 section 11.2.1"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    card: {laterAddition: {since: 2}, capabilities: {laterCapability: true}}
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
