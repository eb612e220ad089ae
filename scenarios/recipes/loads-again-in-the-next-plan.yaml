name: A recipe that one plan loaded is given whole to the next that asks, under the same session id too
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea: once for each plan"}
files:
  recipes/tides/RECIPE.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
  recipes/tides/ports.txt: Faro
steps:
  - &load
    plan: {question: Use a recipe, session_id: "same-${run}"}
    llm:
      - expect: {system: {contains: Reads a tide table}, request: {lacks: [High water is at noon., ports.txt]}}
        reply: {call: load_recipe, with: {name: tides}}
      - expect: {tool_result: {contains: [High water is at noon., ports.txt]}}
        reply: Done.
  - *load
