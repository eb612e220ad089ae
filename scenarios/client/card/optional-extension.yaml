name: An optional extension that it does not know is no obstacle
basis: {spec: "A2A 1.0 section 4.6.1; A2A 0.3 section 5.5.2.1"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    card: {capabilities: {extensions: [{uri: "https://example.com/ext/moon/v1"}]}}
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
