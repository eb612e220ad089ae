name: A real empty answer says that there are no automations, and nothing of skills
basis: {policy: "Only the server can say that there are none"}
requires: [catalogs]
services:
  hub: {kind: catalog, skills: [], automations: []}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/assay/mock
    steps: 10
    ---
    You plan.
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            matches: '(?i)\b(no|none)\b[^.]*automations|automations[^.]*\bnone\b'
            lacks: [available_skills, <automation>]
        reply: Nothing.
