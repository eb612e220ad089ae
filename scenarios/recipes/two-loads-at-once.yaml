name: Two recipes loaded in one step each answer their own call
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
  - plan: {question: Use both}
    llm:
      - reply:
          - {call: load_recipe, with: {name: tides}}
          - {call: load_recipe, with: {name: knots}}
      - expect:
          tool_results: {count: 2}
          tool_calls:
            includes:
              - {with: {name: tides}, result: {contains: High water is at noon.}}
              - {with: {name: knots}, result: {contains: Make a small loop first.}}
        reply: Done.
