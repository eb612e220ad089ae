name: A task that completes with no artifact still has its task.finished
basis: {documented: "openapi.yaml, SSE events: each call has a task.finished"}
agents:
  port: {kind: script, replies: [{state: completed}]}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - reply: It said nothing.
    tasks: [{agent: port, state: completed}]
