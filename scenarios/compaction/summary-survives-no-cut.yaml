name: When there is nothing to cut, the earlier summary still reaches the planner
basis: {documented: "openapi.yaml, PlanRequest.prior_summary"}
steps:
  - plan: {question: "What is the order number?", prior_summary: The order number is 4417.}
    filler_history: {turns: 2, chars_each: 200000}
    llm:
      - expect: {request: {contains: [The order number is 4417., turn-1, turn-2]}}
        reply: It is 4417.
    never: [compaction-summary]
