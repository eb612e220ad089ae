name: A failed task's status message reaches the LLM and the client
basis: {policy: Neither can act on a failure without its cause}
requires: [extended-frames]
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
