name: A history that fills over four fifths of the window is compacted before it overflows
basis: {documented: "Bindu's known issues: triggerFraction is 0.8, and an unknown model has 128,000 tokens"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 41600}
    llm:
      - reply: A trip.
      - reply: Here.
    events: [compaction-summary]
