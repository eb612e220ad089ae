name: A summary that the provider cut short replaces nothing
basis:
  documented: "openapi.yaml, SSEEvent_CompactionSummary: the planner trusts it to carry everything"
tags: [D2]
laws: [stream-framed] # The gateway may ask again, go on without a summary, or give up.
steps:
  - plan: {question: "Where were we?"}
    filler_history: &long {turns: 10, chars_each: 41600}
    summariser: {text: The order number is, finish: length}
    llm: &whole
      - expect: {request: {contains: ["turn-1 ", turn-10], lacks: The order number is}}
        reply: Here.
        optional: true
    never: [compaction-summary]

  - plan: {question: "Where were we?"}
    filler_history: *long
    summariser: {text: The order number is, finish: content_filter}
    llm: *whole
    never: [compaction-summary]
