name: A task needs no status.timestamp
basis: {spec: "A2A 0.3 section 6.2"}
tags: [D22]
agents:
  port:
    kind: script
    replies:
      - {text: Noon, task: {status: {timestamp: null}}}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
