name: An error under HTTP 200 fails the call in every dialect, and the message is not repeated
basis: {spec: "JSON-RPC 2.0 section 5.1"}
requires: [a2a-0.3, a2a-1.0]
agents:
  bindu:
    kind: script
    replies: &replies
      - {error: {code: -32004, message: Not on Sundays}}
  older: {kind: script, dialect: "0.3", replies: *replies}
  newer: {kind: script, dialect: "1.0", replies: *replies}
steps:
  - plan: {question: Ask all three}
    llm:
      - reply:
          - {call: call_bindu_say, with: {input: go}}
          - {call: call_older_say, with: {input: go}}
          - {call: call_newer_say, with: {input: go}}
      - expect: {tool_results: {count: 3, each: {contains: Not on Sundays}}}
        reply: Done.
    received: {bindu: {count: 1}, older: {count: 1}, newer: {count: 1}}
    frames:
      task.finished: {count: 3, each: {state: failed}}
