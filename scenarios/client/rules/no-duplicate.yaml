name: A message whose reply was lost is not sent again as a new one
basis: {policy: "By A2A 1.0 section 3.3.1, only its messageId shows an agent that it is a repeat"}
client: {level: advice, rule: no-duplicate}
agents:
  agent:
    kind: script
    replies:
      - {then: close}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
