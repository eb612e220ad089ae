name: messages_compacted counts history turns, not the earlier summary
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary.messages_compacted"}
steps:
  - plan: {question: "Where were we?", prior_summary: A trip to Lisbon.}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: A longer trip.
      - expect: {request: {contains: [A longer trip., turn-7, turn-8, turn-9, turn-10]}}
        reply: Here.
    events:
      - compaction-summary: {messages_compacted: {any_of: [2, 4, 6, {absent: true}]}}
