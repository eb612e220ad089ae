name: A denied source is in no listing and no suggestion
basis: {policy: "A denied name is an unknown one"}
requires: [sources]
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/assay/mock
    steps: 10
    permission:
      recipe:
        "staff-*": deny
        "*": allow
    ---
    You plan.
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
  .goose/skills/staff-rota/SKILL.md: |
    ---
    description: PRIVATE description
    ---
    PRIVATE body.
  .goose/skills/staff-rota/shifts.md: |
    PRIVATE file.
  recipes/staff-leave.md: |
    ---
    description: PRIVATE description
    ---
    PRIVATE body.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {}}
      - expect:
          tool_result: {contains: tides}
        reply: {call: load, with: {source: staff}}
      - reply: {call: load_recipe, with: {name: other}}
      - expect:
          request: {lacks: [staff-rota, staff-leave, PRIVATE]}
        reply: Done.
    frames:
      task.finished: [{state: completed}, {state: failed}, {state: failed}]
