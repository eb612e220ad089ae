name: A task that the agent no longer knows fails at the first poll in every dialect
basis: {spec: "A2A 1.0 section 5.4; A2A 0.3 section 8.2"}
requires: [a2a-0.3, a2a-1.0]
agents:
  bindu:
    kind: script
    replies: &replies
      - {state: working}
      - {error: {code: -32001, message: Never heard of it}}
  older: {kind: script, dialect: "0.3", replies: *replies}
  newer: {kind: script, dialect: "1.0", replies: *replies}
steps:
  - plan: {question: Ask all three}
    llm:
      - reply:
          - {call: call_bindu_say, with: {input: go}}
          - {call: call_older_say, with: {input: go}}
          - {call: call_newer_say, with: {input: go}}
      - expect: {tool_results: {count: 3, each: {contains: Never heard of it}}}
        reply: Done.
    polls: {bindu: 1, older: 1, newer: 1}
    frames:
      task.finished: {count: 3, each: {state: failed}}
