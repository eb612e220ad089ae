name: Two plans that compact at the same time each get their own summary
basis: {documented: "Bindu's postmortems sse-cross-contamination and compaction-concurrent-races"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: &long {turns: 10, chars_each: 52000}
    llm:
      - reply: {wait_for: meanwhile, text: A trip to Lisbon.}
      - expect: {request: {contains: Lisbon, lacks: Porto}}
        reply: Here.
    meanwhile:
      - plan: {question: "And where were we?"}
        filler_history: *long
        llm:
          - reply: A trip to Porto.
          - expect: {request: {contains: Porto}}
            reply: There.
        frames:
          compaction-summary: [{summary: {contains: Porto}}]
    frames:
      compaction-summary: [{summary: {contains: Lisbon}}]
