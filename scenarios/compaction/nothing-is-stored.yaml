name: A summary is not kept for the next request under the same session id
basis: {documented: "openapi.yaml, Session continuation"}
steps:
  - plan: {question: "Where were we?", session_id: "trip-${run}", prior_summary: A hotel in Faro.}
    filler_history: &long {turns: 10, chars_each: 52000}
    llm:
      - reply: A trip to Lisbon.
      - reply: Here.

  - plan: {question: "Which city?", session_id: "trip-${run}", history: []}
    llm:
      - expect: {request: {lacks: [Lisbon, Faro, turn-10]}}
        reply: I do not know.
    never: [compaction-summary]

  - plan: {question: "Where were we?", session_id: "trip-${run}"}
    filler_history: *long
    llm:
      - expect: {request: {contains: "turn-1 ", lacks: [Lisbon, Faro]}}
        reply: A trip to Porto.
      - expect: {request: {contains: Porto, lacks: Lisbon}}
        reply: Here.
    events:
      - compaction-summary: {summary: {contains: Porto, lacks: Lisbon}}
