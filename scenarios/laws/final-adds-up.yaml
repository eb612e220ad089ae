name: The final frame has the usage of this plan's steps, and the last one's reason
basis: {documented: "openapi.yaml, SSEEvent_Final and PlanUsage"}
laws: [final-adds-up]
