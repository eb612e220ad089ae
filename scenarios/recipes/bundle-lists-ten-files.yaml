name: Of eleven bundled files, exactly ten are listed
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Recipe layouts"}
files:
  recipes/tides/RECIPE.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
  recipes/tides/port-01.txt: x
  recipes/tides/port-02.txt: x
  recipes/tides/port-03.txt: x
  recipes/tides/port-04.txt: x
  recipes/tides/port-05.txt: x
  recipes/tides/port-06.txt: x
  recipes/tides/port-07.txt: x
  recipes/tides/port-08.txt: x
  recipes/tides/port-09.txt: x
  recipes/tides/port-10.txt: x
  recipes/tides/port-11.txt: x
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: {matches: '(?s)\A(?=(?:.*?port-\d\d\.txt){10})(?!(?:.*?port-\d\d\.txt){11})'}
        reply: Done.
