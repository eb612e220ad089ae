name: A summary from one call stands in for the history in the next
basis: {documented: "openapi.yaml, PlanRequest.prior_summary"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: "The user's trip: \"Lisboa\" <3\nLeaves in março."
      - reply: We were planning your trip.
    capture: {summary: events.compaction-summary.summary}

  - plan:
      question: Which city?
      history: []
      prior_summary: "${summary}"
    llm:
      - expect:
          messages:
            - text:
                contains: "The user's trip: \"Lisboa\" <3\nLeaves in março."
                matches: '(?s)\A(?!.*Prior session context.*Prior session context)'
            - text: Which city?
        reply: Lisbon.
    never: [compaction-summary]
