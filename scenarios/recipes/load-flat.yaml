name: Loading a flat recipe gives the LLM its body
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Recipe layouts"}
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
          tool_result:
            matches: '(?s)<recipe_content [^>]*\bname="tides".*High water is at noon\..*</recipe_content>'
            lacks: [<remote_content, "name: tides"] # It is the operator's own text, and only the body.
        reply: Done.
