name: Every request names the version that it speaks
basis: {spec: "A2A 1.0 section 3.6.1"}
client: {level: must, rule: version}
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
