name: The LLM gets prior_summary whole, as a user turn at the head of the history
basis: {documented: "openapi.yaml, PlanRequest.prior_summary"}
tags: [D2]
laws: [prior-summary-whole]
