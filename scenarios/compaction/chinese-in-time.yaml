name: Chinese counts a token a character, so it is compacted before the provider refuses it
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [makes-room]
provider: {window: 128000}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 12000, fill: 渡轮}
    llm:
      - reply: A ferry trip.
      - reply: Here.
    events: [compaction-summary, plan]
