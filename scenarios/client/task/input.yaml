name: The answer to a question goes to the task that asked it
basis: {spec: "A2A 1.0 section 3.4.3; A2A 0.3 section 9.4"}
client: {level: answer, reply: Faro}
agents:
  agent:
    kind: script
    replies:
      - {state: input-required, message: "Which harbour?", task: {id: tide-1}}
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
    received: {agent: [{text: {contains: Find the tides}}, {text: {contains: Faro}, message: {taskId: tide-1}}]}
