name: Each step has the planner's prompt whole, and once
basis: {documented: "docs/GATEWAY.md: the body of agents/planner.md is the system prompt"}
laws: [instructions-kept]
