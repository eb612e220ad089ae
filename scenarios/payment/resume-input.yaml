name: An answer to an agent's question continues its task
basis: {spec: "A2A 0.3 section 9.4: a waiting task is continued by its taskId and contextId"}
requires: [resume]
agents:
  port:
    kind: script
    replies:
      - {state: input-required, message: "Which harbour?"}
      - High tide is at noon
      - Low tide is at six
steps:
  - plan: {question: Get the tides}
    llm:
      - reply: {call: call_port_say, with: {input: tides}}
      - reply: Which harbour?
    events:
      - task.finished: {state: input-required, payment: {absent: true}}
    capture:
      paused: events.task.finished.resume
      task: received.port.0.message.taskId
      context: received.port.0.message.contextId

  - plan: {question: Faro, resume: {port: {from: "${paused}"}}}
    llm:
      - reply: {call: call_port_say, with: {input: Faro}}
      - reply: {call: call_port_say, with: {input: And low tide}}
      - reply: Noon and six.
    received:
      port:
        - {text: Faro, message: {taskId: "${task}", contextId: "${context}"}}
        - {message: {lacks: "${task}"}}
