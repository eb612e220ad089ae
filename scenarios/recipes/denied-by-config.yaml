name: A permission rule in the config file hides a recipe
basis: {policy: "A rule that is accepted must take effect"}
requires: [hardening]
tags: [D3]
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
  recipes/knots.md: |
    ---
    name: knots
    description: Ties a bowline
    ---
    Make a small loop first.
config:
  permission: {recipe: {knots: deny}}
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: knots}}
      - expect:
          request: {contains: Reads a tide table, lacks: [Ties a bowline, Make a small loop first.]}
        reply: Done.
    events:
      - task.finished: {agent: load_recipe, state: failed}
      - final
