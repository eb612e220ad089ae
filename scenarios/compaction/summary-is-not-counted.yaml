name: messages_compacted counts history turns, not the earlier summary
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary.messages_compacted"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: &long {turns: 8, chars_each: 50000}
    llm:
      - reply: A trip.
      - reply: Here.
    capture: {turns: events.compaction-summary.messages_compacted}

  - plan: {question: "Where were we?", prior_summary: A trip to Lisbon.}
    filler_history: *long
    llm:
      - reply: A longer trip.
      - reply: Here.
    events:
      - compaction-summary: {messages_compacted: "${turns}"}
