name: Every step lists every recipe and offers load_recipe, before a load and after it
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea: at every turn"}
files:
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
  recipes/knots/RECIPE.md: "---\nname: knots\ndescription: Ties a bowline\n---\nMake a small loop first.\n"
agents:
  echo: {kind: echo}
steps:
  - plan:
      question: Use both
      prior_summary: A trip.
      history: [{role: user, parts: [{type: text, text: Hello}]}, {role: assistant, parts: [{type: text, text: Hi}]}]
    llm:
      - expect:
          system: &listing
            contains: [Answer the question, Reads a tide table, Ties a bowline]
          tools: &tools {includes: [load_recipe, call_echo_say]}
          tool: {load_recipe: {parameters: {properties: {name: {absent: false}}}}}
        reply: {call: call_echo_say, with: {input: hello}}
      - expect: {system: *listing, tools: *tools, request: {lacks: [High water, small loop]}}
        reply: {call: load_recipe, with: {name: tides}}
      - expect: {system: *listing, tools: *tools, request: {lacks: small loop}}
        reply: {call: load_recipe, with: {name: knots}}
      - expect: {system: *listing, tools: *tools, request: {contains: [High water, small loop]}}
        reply: Done.
