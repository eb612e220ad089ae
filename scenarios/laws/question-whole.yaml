name: The LLM gets the question unchanged, once, as the last user message
basis: {documented: "openapi.yaml, PlanRequest.question"}
laws: [question-whole]
