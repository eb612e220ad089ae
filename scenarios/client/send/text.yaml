name: The user's text arrives as it was written
basis: {spec: "A2A 1.0 section 4.1.6; A2A 0.3 section 6.5.1"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - High water is at noon
steps:
  - send: "Marés \"altas\" in 東京 🌊\nC:\\tides & 100%"
    answer: {contains: High water is at noon}
    received: {agent: [text: {contains: "Marés \"altas\" in 東京 🌊\nC:\\tides & 100%"}]}
