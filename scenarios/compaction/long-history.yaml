name: Old turns go to the summariser, and the planner gets the summary in their place
basis: {documented: "openapi.yaml, Compaction-summary sidechannel"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - expect: {request: {contains: "turn-1 "}}
        reply: The user is planning a trip to Lisbon.
      - expect: {request: {contains: [Lisbon, "turn-10 "], lacks: "turn-1 "}}
        reply: We were planning your trip.
    events:
      - compaction-summary:
          session_id: {matches: .}
          # The example of a prior_summary has the marker, so the frame's summary may have it too.
          summary: {matches: '\A(\[Prior session context, compacted\]\n\n)?The user is planning a trip to Lisbon\.\z'}
      - final
