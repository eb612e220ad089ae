name: The user's own message does not stand in for a missing answer
basis: {spec: "A2A 1.0 section 4.1.5; A2A 0.3 section 6.4"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: completed}
steps:
  - send: Find the tides
    outcome: either
    answer: {lacks: Find the tides}
