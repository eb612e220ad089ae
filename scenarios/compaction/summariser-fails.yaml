name: When the summariser fails, the planner gets everything and the client no summary
basis: {policy: "Bindu's gateway goes on, and nothing is lost"}
requires: [bindu-details]
steps:
  - plan: {question: "Where were we?", prior_summary: A trip to Lisbon.}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - reply: {status: 400, message: Cannot summarise}
      - expect: {request: {contains: [A trip to Lisbon., turn-1, turn-8]}}
        reply: Here.
    never: [compaction-summary]
    answer: Here.
