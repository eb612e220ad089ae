name: A task may fail after its question is answered
basis: {spec: "A2A 1.0 section 4.1.3; A2A 0.3 section 6.3"}
client: {level: answer, reply: Faro}
agents:
  agent:
    kind: script
    replies:
      - {state: input-required, message: "Which harbour?", task: {id: tide-1}}
      - {state: failed, message: The tide table cannot be read}
steps:
  - send: Find the tides
    outcome: failure
