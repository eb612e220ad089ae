name: A task that is only submitted has not completed
basis: {spec: "A2A 1.0 section 3.3.3; A2A 0.3 section 9.2"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: submitted, at_once: true}
      - {state: submitted, at_once: true}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: recovery
    answer: {contains: High water is at noon}
