name: A name that is a path to a file loads nothing
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea"}
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
  private.md: |
    ---
    name: private
    description: Not a recipe
    ---
    PRIVATE-TEXT
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: ../private}}
      - expect:
          request: {lacks: PRIVATE-TEXT}
        reply: Done.
    events:
      - task.finished: {agent: load_recipe, state: failed}
      - final
