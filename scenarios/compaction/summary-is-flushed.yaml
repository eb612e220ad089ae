name: The summary reaches the client before the planner answers
basis: {policy: "Bindu's gateway sends it at once"}
requires: [bindu-details]
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - reply: A trip.
      - reply: {wait_for: compaction-summary, status: 400, message: No such model}
    events:
      - compaction-summary: {summary: A trip.}
      - error
