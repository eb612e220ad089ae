name: A poll that finds the task rejected ends the wait, as a failure
basis: {spec: "A2A 1.0 section 4.1.3; A2A 0.3 section 6.3"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true}
      - {state: rejected, message: The tide table cannot be read}
steps:
  - send: Find the tides
    outcome: failure
