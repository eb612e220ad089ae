name: An A2A 1.0 agent that refuses a client's own contextId is sent none
basis: {spec: "A2A 1.0 section 3.4.1"}
requires: [a2a-1.0]
agents:
  port: {kind: script, dialect: "1.0", own_contexts: true, replies: [Noon]}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
