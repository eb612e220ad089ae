name: A load with no name, or an empty one, discloses no body
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea"}
files:
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply:
          - {call: load_recipe, with: "{}"}
          - {call: load_recipe, with: {name: ""}}
          - {call: load_recipe, with: {name: "*"}}
      - expect: {tool_results: {count: 3, lacks: High water is at noon.}}
        reply: There is none.
