name: A task that was canceled is a failure
basis: {spec: "A2A 1.0 section 4.1.3; A2A 0.3 section 6.3"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - {state: canceled, message: The tide table cannot be read}
steps:
  - send: Find the tides
    outcome: failure
