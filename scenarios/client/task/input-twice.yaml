name: A task may ask more than once
basis: {spec: "A2A 1.0 section 3.4.3; A2A 0.3 section 9.4"}
client: {level: answer, reply: Faro}
agents:
  agent:
    kind: script
    replies:
      - {state: input-required, message: "Which harbour?", task: {id: tide-1}}
      - {state: input-required, message: "And which tide gauge?"}
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
    received: {agent: [{text: {contains: Find}}, {message: {taskId: tide-1}}, {message: {taskId: tide-1}}]}
