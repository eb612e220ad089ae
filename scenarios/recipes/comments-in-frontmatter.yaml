name: A comment after a frontmatter value is no part of it
basis: {documented: "Bindu's README, Frontmatter: its example has a comment on each line"}
files:
  recipes/tides.md: |
    ---
    name: tides                      # unique
    description: Reads a tide table  # checked in May
    ---
    High water is at noon.
steps:
  - plan: {question: Use a recipe}
    llm:
      - expect: {system: {contains: Reads a tide table, lacks: checked in May}}
        reply: {call: load_recipe, with: {name: tides}}
      - expect: {tool_result: {contains: High water is at noon.}}
        reply: Done.
