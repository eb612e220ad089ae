name: The token counts, if given, are those of the whole history and of what is left
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary.tokens_before and tokens_after"}
steps:
  # 130,000 tokens at four characters each. The bounds leave room for another estimate.
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: A trip.
      - reply: Here.
    events:
      - compaction-summary:
          tokens_before: {any_of: [{absent: true}, {at_least: 110000, at_most: 180000}]}
          tokens_after: {any_of: [{absent: true}, {at_least: 40000, at_most: 109000}]}
