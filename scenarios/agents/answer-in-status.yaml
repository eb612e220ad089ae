name: An answer that is only in status.message reaches the LLM in every dialect
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-0.3, a2a-1.0]
agents:
  bindu:
    kind: script
    replies: &replies
      - {state: completed, message: Noon}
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
    frames:
      task.finished: {count: 3, each: {state: completed}}
