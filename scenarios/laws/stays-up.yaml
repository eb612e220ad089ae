name: The gateway starts with any session's files, and lasts through its plans
basis: {documented: "openapi.yaml, /health"}
laws: [stays-up]
