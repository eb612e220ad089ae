name: Each new message has an id of its own
basis: {spec: "A2A 1.0 section 4.1.4; A2A 0.3 section 6.4"}
client: {level: must, rule: message-id, reply: Faro}
agents:
  agent:
    kind: script
    replies:
      - {state: input-required, message: "Which harbour?", task: {id: tide-1}}
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
