name: A task that the agent has lost is a failure
basis: {spec: "A2A 1.0 section 3.1.3; A2A 0.3 section 8.2"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true, text: High water}
      - error: {code: -32001, message: The task cannot be found}
steps:
  - send: Find the tides
    outcome: failure
