name: Loading one recipe discloses no other recipe's body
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
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: knots}}
      - expect:
          request: {contains: Make a small loop first., lacks: High water is at noon.}
        reply: Done.
