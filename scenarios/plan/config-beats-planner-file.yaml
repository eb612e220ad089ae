name: The planner's settings in the config replace those of the planner file
basis: {documented: "openapi.yaml, HealthPlanner: config.agent.planner overrides the file"}
config:
  agent:
    planner: {model: openrouter/acme/planner-2, prompt: Plan like a pilot., temperature: 0.2, topP: 0.5}
files:
  agents/planner.md: |
    ---
    model: openrouter/acme/planner-1
    temperature: 0.7
    topP: 0.9
    steps: 4
    ---
    Plan like a harbour master.
steps:
  - plan: {question: Hello}
    llm:
      - expect:
          system: {contains: Plan like a pilot., lacks: harbour master}
          body: {model: acme/planner-2, temperature: 0.2, top_p: 0.5}
        reply: Hi
