name: A short history reaches the planner whole, with no summariser call
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 30, chars_each: 100}
    llm:
      - expect: {messages: {count: 31}}
        reply: Here.
    never: [compaction-summary]
