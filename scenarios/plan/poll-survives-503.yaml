name: One 503 while polling does not fail the task
basis: {spec: "RFC 9110 section 15.6.4: a 503 is temporary"}
tags: [D22]
agents:
  slow:
    kind: script
    replies:
      - {state: working}
      - {status: 503, body: Restarting}
      - The table is ready
steps:
  - plan: {question: Ask slow}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
      - expect: {tool_result: {contains: The table is ready}}
        reply: Done.
