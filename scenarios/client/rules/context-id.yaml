name: A message to a task names no other context than the task's
basis: {spec: "A2A 1.0 section 3.4.3; A2A 0.3 section 9.4"}
client: {level: must, rule: context-id, reply: Faro}
agents:
  agent:
    kind: script
    replies:
      - {state: input-required, message: "Which harbour?"}
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
