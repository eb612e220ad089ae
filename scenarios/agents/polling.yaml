name: A running task is polled to its end in every dialect
basis: {spec: "A2A 1.0 section 3.1.3; A2A 0.3 section 7.3"}
requires: [a2a-0.3, a2a-1.0]
agents:
  bindu:
    kind: script
    replies: &replies
      - {state: submitted}
      - {state: working}
      - Noon
  older: {kind: script, dialect: "0.3", replies: *replies}
  newer: {kind: script, dialect: "1.0", replies: *replies}
steps:
  - plan: {question: Ask all three}
    llm:
      - reply:
          - {call: call_bindu_say, with: {input: go}}
          - {call: call_older_say, with: {input: go}}
          - {call: call_newer_say, with: {input: go}}
      - expect: {tool_results: {count: 3, each: {contains: Noon}}}
        reply: Done.
    polls: {bindu: 2, older: 2, newer: 2}
    cancels: {bindu: 0, older: 0, newer: 0}
    frames:
      task.finished: {count: 3, each: {state: completed}}
