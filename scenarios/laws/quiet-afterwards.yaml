name: Once a stream has ended, nothing more is asked of the LLM or an agent
basis: {documented: "openapi.yaml: done is always last, and each call is its own ephemeral session"}
laws: [quiet-afterwards]
