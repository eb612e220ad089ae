name: Rejected and canceled tasks are reported as failed, even with an artifact
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state"}
tags: [D7]
agents:
  port:
    kind: script
    replies:
      - {state: rejected}
      - {state: canceled, text: Half a table}
steps:
  - plan: {question: Ask twice}
    llm:
      - reply: {call: call_port_say, with: {input: one}}
      - reply: {call: call_port_say, with: {input: two}}
      - reply: Both failed.
    frames:
      task.finished: [{state: failed}, {state: failed}]
