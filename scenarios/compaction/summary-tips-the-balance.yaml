name: The earlier summary counts towards the threshold
basis: {policy: "Bindu's gateway estimates the history and the summary together"}
requires: [bindu-details]
steps:
  - plan:
      question: "Where were we?"
      prior_summary: We were planning a trip to Lisbon, in March, by train.
    filler_history: {turns: 8, chars_each: 44796}
    llm:
      - reply: A longer trip.
      - reply: Here.
    events: [compaction-summary]
