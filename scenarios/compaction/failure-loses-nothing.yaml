name: When the summariser fails no turn is lost, and the next request is compacted afresh
basis: {documented: "Bindu's postmortem compaction-concurrent-races: the next caller starts again"}
steps:
  - plan: &plan {question: "Where were we?", session_id: "trip-${run}", prior_summary: A trip to Lisbon.}
    filler_history: &long {turns: 10, chars_each: 41600}
    llm:
      - reply: {status: 400, message: Cannot summarise}
      - optional: true # The gateway may go on, or give up.
        expect: {request: {contains: [A trip to Lisbon., "turn-1 ", turn-10], lacks: Cannot summarise}}
        reply: Here.
    frames: {error: {count: {at_most: 1}}}
    never: [compaction-summary]

  - plan: *plan
    filler_history: *long
    llm:
      - reply: A longer trip.
      - reply: Here.
    events:
      - compaction-summary: {summary: {contains: A longer trip.}}
