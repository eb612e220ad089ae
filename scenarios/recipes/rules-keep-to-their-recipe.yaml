name: A rule is about one recipe's name and one agent, and ask allows
basis: {documented: "Bindu's README, Per-agent visibility; its known issues: recipe-permission-ask-treated-as-allow"}
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/assay/mock
    steps: 10
    permission:
      agent_call: ask
      recipe:
        knots: deny
        sails: ask
    ---
    You plan.
  agents/cook.md: |
    ---
    name: cook
    model: openrouter/assay/mock
    permission:
      recipe:
        tides: deny
    ---
    You cook.
  recipes/knots.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
  recipes/ropes/RECIPE.md: "---\nname: knots\ndescription: Ties a bowline\n---\nMake a small loop first.\n"
  recipes/speed.md: "---\nname: knots-per-hour\ndescription: Reads the log\n---\nCount the line.\n"
  recipes/sails.md: "---\nname: sails\ndescription: Trims a sail\n---\nReef early.\n"
steps:
  - plan: {question: Use them}
    llm:
      - expect: {request: &listing {contains: [Reads a tide table, Reads the log, Trims a sail], lacks: Ties a bowline}}
        reply:
          - {call: load_recipe, with: {name: tides}}
          - {call: load_recipe, with: {name: knots-per-hour}}
          - {call: load_recipe, with: {name: sails}}
      - expect: {request: *listing, tool_result: {contains: [High water is at noon., Count the line., Reef early.]}}
        reply: Done.
