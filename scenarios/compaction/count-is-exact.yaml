name: messages_compacted is exactly the turns that the summariser got and the planner lost
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary.messages_compacted"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - expect: {request: {contains: [turn-1, turn-2, turn-3, turn-4], lacks: turn-5}}
        reply: A trip.
      - expect: {request: {contains: [turn-5, turn-6, turn-7, turn-8], lacks: turn-4}}
        reply: Here.
    events:
      - compaction-summary: {messages_compacted: 4}
