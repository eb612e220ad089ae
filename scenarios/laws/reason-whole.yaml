name: The LLM gets the whole of why a task failed, or of an agent's error
basis:
  documented: "openapi.yaml, A2A protocol pass-through: failed and canceled flow through to the planner"
tags: [D7]
laws: [reason-whole]
