name: A Markdown file inside a bundle is not a recipe of its own
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Recipe layouts"}
files:
  recipes/tides/RECIPE.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
  recipes/tides/knots.md: |
    ---
    name: knots
    description: Ties a bowline
    ---
    Make a small loop first.
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          request: {contains: Reads a tide table, lacks: Ties a bowline}
        reply: This much.
