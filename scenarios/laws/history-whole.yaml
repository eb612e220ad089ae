name: The LLM gets each turn of the history unchanged, once, in order and in its role
basis: {documented: "openapi.yaml, PlanRequest.history"}
laws: [history-whole]
