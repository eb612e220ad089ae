name: An answer in a data part is not lost
basis: {spec: "A2A 1.0 section 4.1.6; A2A 0.3 section 6.5.3"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - parts: [{kind: data, data: {harbour: Faro, metres: 3}}]
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: [harbour, Faro]}
