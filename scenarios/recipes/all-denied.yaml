name: With every recipe denied, none is listed or loads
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
        "*": "deny"
    ---
    You plan.
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
steps:
  - plan: {question: Use a recipe}
    llm:
      - expect: &hidden {request: {lacks: [Reads a tide table, High water is at noon.]}}
        reply: {call: load_recipe, with: {name: tides}}
      - expect: *hidden
        reply: Done.
