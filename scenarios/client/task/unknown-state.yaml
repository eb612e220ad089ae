name: A task in an unknown state has not completed
basis: {spec: "A2A 1.0 section 4.1.3; A2A 0.3 section 6.3"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: unknown, text: High water}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
