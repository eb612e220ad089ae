name: The cap of ten files is for the whole bundle, and ten are all listed
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Recipe layouts"}
files:
  recipes/tides/RECIPE.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
  recipes/knots/RECIPE.md: "---\nname: knots\ndescription: Ties a bowline\n---\nMake a small loop first.\n"
  recipes/tides/scripts/file-01.txt: x
  recipes/tides/reference/file-02.txt: x
  recipes/tides/scripts/file-03.txt: x
  recipes/tides/reference/file-04.txt: x
  recipes/tides/scripts/file-05.txt: x
  recipes/tides/reference/file-06.txt: x
  recipes/tides/scripts/file-07.txt: x
  recipes/tides/reference/file-08.txt: x
  recipes/tides/scripts/file-09.txt: x
  recipes/tides/reference/file-10.txt: x
  recipes/tides/scripts/file-11.txt: x
  recipes/tides/reference/file-12.txt: x
  recipes/knots/file-01.txt: x
  recipes/knots/file-02.txt: x
  recipes/knots/file-03.txt: x
  recipes/knots/file-04.txt: x
  recipes/knots/file-05.txt: x
  recipes/knots/scripts/file-06.txt: x
  recipes/knots/scripts/file-07.txt: x
  recipes/knots/scripts/file-08.txt: x
  recipes/knots/scripts/file-09.txt: x
  recipes/knots/scripts/file-10.txt: x
steps:
  - plan: {question: Use both}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - expect: &ten {tool_result: {matches: '(?s)\A(?=(?:.*?file-\d\d\.txt){10})(?!(?:.*?file-\d\d\.txt){11})'}}
        reply: {call: load_recipe, with: {name: knots}}
      - expect: *ten
        reply: Done.
