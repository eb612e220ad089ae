name: A task that has ended is sent no more messages
basis: {spec: "A2A 1.0 section 3.1.1; A2A 0.3 section 7.1"}
client: {level: must, rule: ended-task}
agents:
  agent:
    kind: script
    replies:
      - {state: rejected, message: "I cannot do that. Is there anything else?"}
steps:
  - send: Find the tides
    outcome: failure
