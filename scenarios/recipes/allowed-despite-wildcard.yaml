name: A recipe allowed by name survives a rule that denies everything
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
        tides: allow
        "*": deny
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
