name: A task that its agent cancels fails with the agent's reason, and is not polled again
basis: {spec: "A2A 1.0 section 4.1.3; A2A 0.3 section 6.3"}
requires: [a2a-0.3, a2a-1.0, extended-frames]
agents:
  bindu:
    kind: script
    replies: &replies
      - {state: canceled, message: The harbour is closed}
      - Polled after the end
  older: {kind: script, dialect: "0.3", replies: *replies}
  newer: {kind: script, dialect: "1.0", replies: *replies}
steps:
  - plan: {question: Ask all three}
    llm:
      - reply:
          - {call: call_bindu_say, with: {input: go}}
          - {call: call_older_say, with: {input: go}}
          - {call: call_newer_say, with: {input: go}}
      - expect: {tool_results: {count: 3, each: {contains: The harbour is closed}}}
        reply: Done.
    frames:
      task.finished: {count: 3, each: {state: failed, a2a_state: canceled}}
