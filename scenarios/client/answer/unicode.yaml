name: Text outside ASCII arrives as it was sent
basis: {spec: "A2A 1.0 section 4.1.6; A2A 0.3 section 6.5.1; RFC 8259 section 8.1"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - {text: Maré alta 満潮 🌊, bytes_per_write: 1}
steps:
  - send: Find the tides
    answer: {contains: Maré alta 満潮 🌊}
