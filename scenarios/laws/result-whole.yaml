name: The LLM gets every part of an agent's answer unchanged, once and in order
basis: {documented: "openapi.yaml, Mental model: the results feed back into the LLM"}
laws: [result-whole]
