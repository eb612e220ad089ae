name: The gateway starts with any session's files, and neither dies nor hangs in its plans
basis: {documented: "openapi.yaml, /health"}
laws: [stays-up]
