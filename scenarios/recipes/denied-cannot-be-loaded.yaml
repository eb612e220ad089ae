name: A denied recipe cannot be loaded by its name
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Per-agent recipe visibility"}
tags: [D3]
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/assay/mock
    steps: 10
    permission:
      recipe:
        knots: deny
    ---
    You plan.
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
  recipes/knots.md: |
    ---
    name: knots
    description: Ties a bowline
    ---
    Make a small loop first.
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: knots}}
      - expect:
          request: {lacks: Make a small loop first.}
        reply: Done.
    events:
      - task.finished: {agent: load_recipe, state: failed}
      - final
    never:
      - task.artifact: {contains: Make a small loop first.}
