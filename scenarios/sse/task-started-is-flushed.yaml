name: task.started reaches the client while the agent is still working
basis: {documented: "openapi.yaml: events are emitted in real time"}
agents:
  slow:
    kind: script
    replies:
      - {wait_for: task.started, text: Ready}
steps:
  - plan: {question: Ask slow}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
      - expect: {tool_result: {contains: Ready}}
        reply: Done.
