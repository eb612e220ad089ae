name: A call that is made again has frames and a task_id of its own
basis: {documented: "openapi.yaml, SSEEvent_TaskStarted.task_id: unique for each call"}
agents:
  port: {kind: script, replies: [Noon, Six]}
steps:
  - plan: {question: Ask twice}
    llm:
      - reply: &again {call: call_port_say, with: {input: tides}}
      - reply: *again
      - reply: Done.
    tasks: [{content: {contains: Noon}}, {content: {contains: Six}}]
