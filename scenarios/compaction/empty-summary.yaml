name: An empty summary replaces nothing
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary: it holds the compacted facts"}
tags: [D2]
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - reply: " \n"
      - expect: {request: {contains: [turn-1, turn-8]}}
        reply: Here.
    never: [compaction-summary]
