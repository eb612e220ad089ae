name: An agent's text is always inside an envelope that names the agent
basis: {documented: "openapi.yaml, SSEEvent_TaskArtifact.content; the stock planner's prompt"}
laws: [enveloped]
