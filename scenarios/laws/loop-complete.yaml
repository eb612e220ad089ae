name: A plan goes on until the LLM has answered, and then ends
basis: {documented: "openapi.yaml, Mental model: the loop continues until the plan resolves"}
laws: [loop-complete]
