name: A task is named by the id that the agent gave it, whatever that holds
basis: {spec: "A2A 1.0 section 3.4.2; A2A 0.3 section 7.3"}
client: {level: must, rule: task-id}
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true, task: {id: "Tide 7+1#a?b"}}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
