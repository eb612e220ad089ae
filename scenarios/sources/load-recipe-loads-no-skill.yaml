name: load_recipe does not reach a skill that is kept from the model
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    disable-model-invocation: true
    ---
    High water is at noon.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - expect: {request: {lacks: High water is at noon.}}
        reply: There is none.
    events:
      - task.finished: {state: failed}
