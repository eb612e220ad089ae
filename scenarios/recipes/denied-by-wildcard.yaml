name: A quoted wildcard hides the recipes that it matches, and no others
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
        "internal-*": "deny"
        "*": "allow"
    ---
    You plan.
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
  recipes/internal-rota.md: |
    ---
    name: internal-rota
    description: Lists who is on watch
    ---
    Follow the steps.
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          request: {contains: Reads a tide table, lacks: [internal-rota, Lists who is on watch]}
        reply: This much.
