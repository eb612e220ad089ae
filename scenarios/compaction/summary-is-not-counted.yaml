name: messages_compacted counts history turns, not the earlier summary
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary.messages_compacted"}
steps:
  - plan: {question: "Where were we?", prior_summary: A trip to Lisbon.}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - reply: A longer trip.
      - reply: Here.
    events:
      - compaction-summary: {messages_compacted: 4}
