name: A failed task is reported as failed, with an error
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state"}
tags: [D7]
agents:
  port:
    kind: script
    replies:
      - {state: failed, message: The harbour is closed}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - reply: It failed.
    events:
      - task.finished: {state: failed, error: {matches: .}}
