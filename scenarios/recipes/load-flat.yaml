name: Loading a flat recipe gives the LLM its body
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Recipe layouts"}
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: {contains: ['<recipe_content name="tides">', High water is at noon., </recipe_content>]}
        reply: Done.
