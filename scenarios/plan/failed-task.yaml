name: A failed task is reported as failed, with the agent's explanation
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
      - expect: {tool_result: {contains: The harbour is closed}}
        reply: It failed.
    events:
      - task.finished: {state: failed, error: {contains: The harbour is closed}}
