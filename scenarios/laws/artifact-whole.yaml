name: The client gets every part of an agent's answer unchanged, once and in order
basis: {documented: "openapi.yaml, SSEEvent_TaskArtifact.content: the peer's artifact text"}
laws: [artifact-whole]
