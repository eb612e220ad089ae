name: Recipes whose names start alike, or only hold call_, each load their own body
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference"}
files:
  recipes/a.md: "---\nname: tides-spring\ndescription: The highest\n---\nAt full moon.\n"
  recipes/b.md: "---\nname: tides\ndescription: Any of them\n---\nTwice a day.\n"
  recipes/c.md: "---\nname: tides-neap\ndescription: The lowest\n---\nAt half moon.\n"
  recipes/d.md: "---\nname: recall_Pilot\ndescription: Gets the pilot back\n---\nHoist the flag.\n"
  recipes/e.md: "---\nname: call-pilot\ndescription: Gets a pilot\n---\nUse the radio.\n"
steps:
  - plan: {question: Use them all}
    llm:
      - reply:
          - {call: load_recipe, with: {name: tides}}
          - {call: load_recipe, with: {name: tides-spring}}
          - {call: load_recipe, with: {name: recall_Pilot}}
          - {call: load_recipe, with: {name: call-pilot}}
      - expect:
          tool_calls:
            includes:
              - {with: {name: tides}, result: {contains: Twice a day., lacks: moon}}
              - {with: {name: tides-spring}, result: {contains: At full moon.}}
              - {with: {name: recall_Pilot}, result: {contains: Hoist the flag.}}
              - {with: {name: call-pilot}, result: {contains: Use the radio.}}
        reply: Done.
