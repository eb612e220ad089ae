name: A second call does not name a task that has ended
basis: {spec: "A2A 1.0 section 3.1.1; A2A 0.3 section 7.1"}
requires: [a2a-0.3, a2a-1.0]
agents:
  older: {kind: echo, dialect: "0.3"}
  newer: {kind: echo, dialect: "1.0"}
steps:
  - plan: {question: Ask both twice}
    llm:
      - reply: [{call: call_older_say, with: {input: one}}, {call: call_newer_say, with: {input: one}}]
      - reply: [{call: call_older_say, with: {input: two}}, {call: call_newer_say, with: {input: two}}]
      - expect: {tool_results: {each: {contains: "echo: two"}}}
        reply: Done.
    received:
      older: &fresh {count: 2, each: {message: {taskId: {absent: true}}}}
      newer: *fresh
