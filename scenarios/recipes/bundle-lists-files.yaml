name: A bundled recipe lists its files, without their contents
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Recipe layouts"}
files:
  recipes/tides/RECIPE.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
  recipes/tides/scripts/run.sh: SCRIPT-TEXT
  recipes/tides/reference/notes.md: NOTES-TEXT
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: {contains: [High water is at noon., <recipe_files, scripts/run.sh, reference/notes.md]}
          request: {lacks: [SCRIPT-TEXT, NOTES-TEXT]}
        reply: Done.
