name: An empty summary replaces nothing
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary: it holds the compacted facts"}
tags: [D2]
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: " \n"
      - optional: true # The gateway may go on, or give up.
        expect: {request: {contains: ["turn-1 ", "turn-10 "]}}
        reply: Here.
    frames: {error: {count: {at_most: 1}}}
    never: [compaction-summary]
