name: The answer of an agent that completes at once reaches the LLM in every dialect
basis: {spec: "A2A 1.0 section 3.1.1; A2A 0.3 section 7.1"}
requires: [a2a-0.3, a2a-1.0]
agents:
  bindu: {kind: echo}
  older: {kind: echo, dialect: "0.3"}
  newer: {kind: echo, dialect: "1.0"}
steps:
  - plan: {question: Ask all three}
    llm:
      - reply:
          - {call: call_bindu_say, with: {input: maré}}
          - {call: call_older_say, with: {input: maré}}
          - {call: call_newer_say, with: {input: maré}}
      - expect: {tool_results: {count: 3, each: {contains: "echo: maré"}}}
        reply: Done.
    frames:
      task.finished: {count: 3, each: {state: completed}}
