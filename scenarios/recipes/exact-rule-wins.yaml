name: A rule that names a recipe beats a wildcard that comes before it
basis: {policy: "docs/gateway/recipes.md"}
requires: [hardening]
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/assay/mock
    steps: 10
    permission:
      recipe:
        "*": deny
        tides: allow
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
      - expect:
          request: {contains: Reads a tide table, lacks: Ties a bowline}
        reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: {contains: High water is at noon.}
        reply: Done.
