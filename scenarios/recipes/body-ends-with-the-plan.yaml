name: A body that one plan loaded is not in the next plan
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
      - reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: {contains: High water is at noon.}
        reply: Done.
  - plan: {question: And now}
    llm:
      - expect:
          request: {contains: Reads a tide table, lacks: High water is at noon.}
        reply: Nothing.
