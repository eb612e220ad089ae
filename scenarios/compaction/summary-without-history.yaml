name: prior_summary is used when the request has no history key
basis: {documented: "openapi.yaml, PlanRequest.prior_summary"}
tags: [D2]
steps:
  - plan: {question: "Which city?", prior_summary: A trip to Lisbon.}
    llm:
      - expect: {request: {contains: A trip to Lisbon.}}
        reply: Lisbon.
