name: Each round's summariser gets the summary of the round before
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary: it carries every earlier one"}
tags: [D2]
steps:
  - plan: {question: Round one}
    filler_history: &long {turns: 10, chars_each: 52000}
    llm:
      - reply: The order number is 4417.
      - reply: Noted.
    capture: {first: events.compaction-summary.summary}

  - plan: {question: Round two, prior_summary: "${first}"}
    filler_history: *long
    llm:
      - expect: {request: {contains: The order number is 4417.}}
        reply: Order 4417 ships to Faro.
      - reply: Noted.
    capture: {second: events.compaction-summary.summary}

  - plan: {question: Round three, prior_summary: "${second}"}
    filler_history: *long
    llm:
      - expect: {request: {contains: Order 4417 ships to Faro.}}
        reply: Order 4417 ships to Faro on Monday.
      - expect: {request: {contains: Order 4417 ships to Faro on Monday.}}
        reply: Noted.
