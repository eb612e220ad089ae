name: The recipes are still listed in the last step that a plan may take, and a load uses up a step
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4: at every turn; openapi.yaml, PlanPreferences.max_steps"}
files:
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
steps:
  - plan: {question: Use a recipe, preferences: {max_steps: 2}}
    llm:
      - reply: &load {call: load_recipe, with: {name: tides}}
      - expect: {system: {contains: Reads a tide table}, tool_result: {contains: High water is at noon.}}
        reply: *load
    events: [final]
