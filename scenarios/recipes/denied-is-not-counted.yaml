name: /health counts only the recipes that the planner may see
basis: {documented: "openapi.yaml, HealthRuntime.recipe_count: after permission filtering"}
tags: [D3]
files:
  agents/planner.md: |
    ---
    model: openrouter/assay/mock
    permission:
      recipe:
        knots: deny
    ---
    You plan.
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
  recipes/knots.md: "---\nname: knots\ndescription: Ties a bowline\n---\nMake a small loop first.\n"
steps:
  - request: {method: GET, path: /health}
    response: {body: {runtime: {recipe_count: 1}}}
