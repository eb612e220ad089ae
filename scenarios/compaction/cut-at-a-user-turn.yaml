name: The kept turns start with the user's, so no answer loses its question
basis: {documented: "Bindu's postmortem compaction-mid-turn-cut"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 9, chars_each: 50000}
    llm:
      - reply: A trip.
      - expect: {request: {contains: turn-5, lacks: turn-4}}
        reply: Here.
    events:
      - compaction-summary: {messages_compacted: 4}
