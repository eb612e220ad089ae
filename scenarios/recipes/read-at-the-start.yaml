name: Recipes are read when the gateway starts, so later changes to their files have no effect
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The full recipe authoring loop; known issue recipe-no-hot-reload"}
files:
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
steps:
  - write:
      recipes/tides.md: null
      recipes/knots.md: "---\nname: knots\ndescription: Ties a bowline\n---\nMake a small loop first.\n"
  - plan: {question: Use a recipe}
    llm:
      - expect: {request: {contains: Reads a tide table, lacks: Ties a bowline}}
        reply: {call: load_recipe, with: {name: tides}}
      - expect: {tool_result: {contains: High water is at noon.}}
        reply: Done.
