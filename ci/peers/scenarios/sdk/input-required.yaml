name: A question pauses the plan, and its answer continues the same task
basis: {spec: "A2A, multi-turn interactions"}
steps:
  - plan:
      question: Ask the agent
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
    llm:
      - reply: {call: call_echo_echo, with: {input: "ask me"}}
      - expect: {tool_result: {contains: "Which city?"}}
        reply: Done.
    frames:
      task.finished:
        - {state: input-required}
    capture: {paused: events.task.finished.resume, task: events.task.finished.remote_task_id}
  - plan:
      question: In Oslo
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
      resume:
        echo: {from: "${paused}"}
    llm:
      - reply: {call: call_echo_echo, with: {input: "Oslo"}}
      - expect: {tool_result: {contains: "city: Oslo"}}
        reply: Done.
    frames:
      task.finished:
        - {state: completed, remote_task_id: "${task}"}
