name: A summary reaches the planner and the client as it was written
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary: persist it verbatim"}
laws: [summary-whole]
