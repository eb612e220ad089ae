name: Each step offers one tool for each skill of this plan's agents
basis:
  documented: "openapi.yaml, AgentRequest.skills: each becomes one tool, scoped to this request"
laws: [tools-offered]
