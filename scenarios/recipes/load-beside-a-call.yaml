name: A load and an agent's call in one step both run, and the agent gets nothing of the recipe
basis: {documented: "openapi.yaml, Recipes (internal)"}
files:
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply:
          - {call: load_recipe, with: {name: tides}}
          - {call: call_echo_say, with: {input: one}}
      - expect:
          tool_calls:
            includes:
              - {call: load_recipe, result: {contains: High water is at noon.}}
              - {call: call_echo_say, result: {contains: "echo: one"}}
        reply: {call: call_echo_say, with: {input: two}}
      - reply: Done.
    tasks:
      count: 3
      includes: [{agent: load_recipe, agent_did: null, signatures: {absent: true}}]
    received:
      echo: [{text: one}, {text: two, params: {lacks: High water}}]
