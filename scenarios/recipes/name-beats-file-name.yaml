name: A recipe goes by the name in its frontmatter, not by its file's
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference"}
files:
  recipes/first-draft.md: |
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
          tool_result: {contains: ['name="tides"', High water is at noon.]}
        reply: Done.
