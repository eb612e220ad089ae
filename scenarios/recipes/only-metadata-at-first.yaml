name: The LLM is told each recipe's name and description, and none of its body
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea"}
files:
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
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: [tides, Reads a tide table, knots, Ties a bowline]}
          tools: {includes: [load_recipe]}
          request: {lacks: [High water is at noon., Make a small loop first.]}
        reply: This much.
