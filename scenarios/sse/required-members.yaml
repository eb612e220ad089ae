name: Every frame has the members that its schema requires, and done has none
basis: {documented: "openapi.yaml, the SSEEvent schemas"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {text: [Let, " me ask."], call: call_echo_say, with: {input: hello}}
      - reply: {text: [It said, " hello."]}
    frames:
      session: [{session_id: &id {matches: .}, external_session_id: null, created: true}]
      text.delta: {each: {session_id: *id, part_id: *id}}
      task.started: [{task_id: *id, agent: echo, skill: say, input: {equals: {input: hello}}}]
      task.artifact: [{task_id: *id, agent: echo, content: {contains: "echo: hello"}}]
      task.finished: [{task_id: *id, agent: echo, state: completed}]
      final: [{session_id: *id, stop_reason: stop}]
      done: [{equals: {}}]
