name: Recipes under gateway/recipes are found too
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Recipe layouts"}
files:
  gateway/recipes/tides.md: |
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
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: [Reads a tide table, Ties a bowline]}
        reply: This much.
