name: A bundle goes by its frontmatter's name, and lists its own files by their paths within it
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Recipe layouts"}
files:
  recipes/sea/RECIPE.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
  recipes/sea/ports.csv: Faro
  recipes/sea/scripts/run.sh: "true"
  recipes/sea-knots/RECIPE.md: "---\nname: knots\ndescription: Ties a bowline\n---\nMake a small loop first.\n"
  recipes/sea-knots/ropes.txt: Hemp
steps:
  - plan: {question: Use a recipe}
    llm:
      - expect: {request: {lacks: [ports.csv, ropes.txt]}}
        reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result:
            matches: '(?s)<recipe_files(?=.*[^/]ports\.csv)(?=.*[^/]scripts/run\.sh)(?!.*RECIPE\.md)'
            lacks: ropes.txt
        reply: {call: load_recipe, with: {name: knots}}
      - expect: {tool_result: {contains: ropes.txt, lacks: [ports.csv, run.sh]}}
        reply: Done.
