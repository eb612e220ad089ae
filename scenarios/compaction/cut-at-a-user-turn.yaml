name: The kept turns start with the user's, so no answer loses its question
basis: {documented: "Bindu's postmortem compaction-mid-turn-cut"}
steps:
  # The fourth turn from the end is an answer. The cut moves back from there, never forward.
  - plan: {question: "Where were we?"}
    filler_history: {turns: 11, chars_each: 48000}
    llm:
      - reply: A trip.
      - expect:
          request:
            any_of:
              - {contains: turn-7, lacks: turn-6}
              - {contains: turn-5, lacks: turn-4}
              - {contains: turn-3, lacks: turn-2}
        reply: Here.
    events:
      - compaction-summary: {messages_compacted: {any_of: [2, 4, 6, {absent: true}]}}
