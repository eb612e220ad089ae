name: A recipe that a wildcard denies cannot be loaded, and one that only holds the pattern can
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Per-agent recipe visibility"}
tags: [D3]
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/assay/mock
    steps: 10
    permission:
      recipe:
        "internal-*": "deny"      # not for this agent
        "*-draft": "deny"
        "*": "allow"              # everything else is fine
    ---
    You plan.
  recipes/a/RECIPE.md: "---\nname: internal-night-rota\ndescription: Lists the watch\n---\nAna is on watch.\n"
  recipes/b.md: "---\nname: non-internal-rota\ndescription: Lists the pilots\n---\nRui is the pilot.\n"
  recipes/c.md: "---\nname: internal\ndescription: Maps the hold\n---\nMind the ladder.\n"
  recipes/d.md: "---\nname: tides-draft\ndescription: Guesses a tide\n---\nPerhaps at noon.\n"
steps:
  - plan: {question: Use them all}
    llm:
      - expect: {request: {contains: [Lists the pilots, Maps the hold], lacks: [Lists the watch, Guesses a tide]}}
        reply:
          - {call: load_recipe, with: {name: non-internal-rota}}
          - {call: load_recipe, with: {name: internal}}
      - expect: {tool_result: {contains: [Rui is the pilot., Mind the ladder.]}}
        reply:
          - {call: load_recipe, with: {name: internal-night-rota}}
          - {call: load_recipe, with: {name: Internal-Night-Rota}}
          - {call: load_recipe, with: {name: tides-draft}}
      - expect: {request: &hidden {lacks: [Ana is on watch., Perhaps at noon., Lists the watch]}}
        reply: Done.
    response: {body: *hidden}
