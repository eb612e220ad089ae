name: A few huge turns are kept, since there is nothing older to summarise
basis: {documented: "Bindu's postmortem compaction-mid-turn-cut: four turns are always kept"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 4, chars_each: 100000}
    llm:
      - expect: {request: {contains: [turn-1, turn-4]}}
        reply: Here.
    never: [compaction-summary]
