name: With no enabled connection, nothing is asked and nothing is said
basis: {policy: "Not knowing is not the same as there being none"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp", enabled: false}]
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
          system: {lacks: [available_skills, utomation]}
        reply: Nothing.
    requests: {hub: []}
