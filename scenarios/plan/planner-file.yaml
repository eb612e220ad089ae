name: The planner file gives the LLM its model, settings and prompt
basis: {documented: "openapi.yaml, HealthPlanner"}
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
          system: {contains: Plan like a harbour master., lacks: topP}
          body: {model: acme/planner-1, temperature: 0.7, top_p: 0.9, stream: true}
        reply: Hi
