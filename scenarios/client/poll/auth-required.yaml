name: A poll that finds a request for authorization has not found the answer
basis: {spec: "A2A 1.0 section 7.6.2; A2A 0.3 section 4.5"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true}
      - {state: auth-required, message: Sign-in is required first}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
