name: A long history that is well within the window is left whole
basis: {documented: "Bindu's known issues: triggerFraction is 0.8, and an unknown model has 128,000 tokens"}
steps:
  - plan: {question: "Where were we?", prior_summary: A trip to Lisbon.}
    filler_history: {turns: 10, chars_each: 29000}
    llm:
      - expect: {messages: {count: 12, contains: [A trip to Lisbon., "turn-1 ", turn-10]}}
        reply: Here.
    never: [compaction-summary]
