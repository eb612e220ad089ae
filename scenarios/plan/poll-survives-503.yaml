name: One 503 while polling does not fail the task
basis: {policy: "A 503 is temporary, and a poll is safe to repeat"}
requires: [fast-polling]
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
