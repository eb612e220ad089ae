name: Each call of the LLM's reaches its agent once, and no other message does
basis: {documented: "openapi.yaml, Mental model; the gateway is pure compute"}
laws: [sent-once]
