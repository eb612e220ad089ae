name: Each turn that a summary replaces was given whole to the summariser
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary: it captures the compacted turns"}
laws: [nothing-lost]
