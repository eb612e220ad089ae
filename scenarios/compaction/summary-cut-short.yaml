name: A summary that ran out of tokens replaces nothing
basis: {policy: "docs/planner.md"}
requires: [tolerant-llm]
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - reply: {text: The order number is, finish: length}
      - expect: {request: {contains: [turn-1, turn-8]}}
        reply: Here.
    never: [compaction-summary]
