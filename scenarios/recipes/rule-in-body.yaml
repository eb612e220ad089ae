name: A line of dashes in the body does not end it
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea"}
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    Before the rule.

    ---

    After the rule, ½ a fathom 🌊.
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: {contains: "Before the rule.\n\n---\n\nAfter the rule, ½ a fathom 🌊."}
        reply: Done.
