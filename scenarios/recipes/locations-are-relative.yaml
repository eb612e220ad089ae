name: Neither the LLM nor the client learns where the server keeps its files
basis: {policy: "Prompts repeat from machine to machine, and no server path leaks"}
requires: [hardening]
tags: [D4]
files:
  recipes/tides/RECIPE.md: |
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
          system: {contains: <location>recipes/tides/RECIPE.md</location>}
          request: {lacks: ["file://", /recipes/tides]}
        reply: Done.
    events:
      - task.artifact: {content: {contains: recipes/tides, lacks: /recipes/tides}}
