name: Old turns go to the summariser, and the planner gets the summary in their place
basis: {documented: "openapi.yaml, Compaction-summary sidechannel"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - expect: {request: {contains: turn-1, lacks: turn-8}}
        reply: The user is planning a trip to Lisbon.
      - expect: {request: {contains: [Lisbon, turn-8], lacks: turn-1}}
        reply: We were planning your trip.
    events:
      - compaction-summary: {summary: The user is planning a trip to Lisbon.}
      - final
