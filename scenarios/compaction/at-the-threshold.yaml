name: A history of exactly 89,600 estimated tokens is compacted
basis: {policy: "Bindu's gateway compacts at 80% of a 128,000 window less 16,000"}
requires: [bindu-details]
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 44800}
    llm:
      - reply: Twelve chars
      - reply: Here.
    events:
      - compaction-summary: {tokens_before: 89600, tokens_after: 44803}
