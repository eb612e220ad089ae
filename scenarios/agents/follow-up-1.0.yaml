name: An answer to an A2A 1.0 agent's question names the waiting task and its context
basis: {spec: "A2A 1.0 section 3.4.3"}
requires: [a2a-1.0, resume, extended-frames]
agents:
  port:
    kind: script
    dialect: "1.0"
    replies:
      - {state: input-required, message: "Which harbour?", task: {contextId: harbour-talk}}
      - Noon
steps:
  - plan: {question: Get the tides}
    llm:
      - reply: {call: call_port_say, with: {input: tides}}
      - expect: {tool_result: {contains: "Which harbour?"}}
        reply: Which harbour?
    polls: {port: 0}
    capture:
      paused: events.task.finished.resume
      task: events.task.finished.remote_task_id

  - plan: {question: Faro, resume: {port: {from: "${paused}"}}}
    llm:
      - reply: {call: call_port_say, with: {input: Faro}}
      - expect: {tool_result: {contains: Noon}}
        reply: At noon.
    received:
      port: [{text: Faro, message: {taskId: "${task}", contextId: harbour-talk}}]
