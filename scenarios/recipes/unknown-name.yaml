name: Loading an unknown recipe fails that call, and the plan goes on
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea"}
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
      - reply: {call: load_recipe, with: {name: currents}}
      - expect:
          tool_result: {matches: '\S', lacks: High water is at noon.}
        reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: {contains: High water is at noon.}
        reply: Done.
    events:
      - task.finished: {agent: load_recipe, state: failed}
      - final
