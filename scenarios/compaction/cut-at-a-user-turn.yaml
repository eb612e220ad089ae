name: The kept turns start with the user's, so no answer loses its question
basis: {policy: "Bindu's gateway moves the cut back to a user turn"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 9, chars_each: 50000}
    llm:
      - reply: A trip.
      - expect: {request: {contains: turn-5, lacks: turn-4}}
        reply: Here.
    events:
      - compaction-summary: {messages_compacted: 4}
