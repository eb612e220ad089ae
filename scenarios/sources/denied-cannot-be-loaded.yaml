name: No tool gives a denied source's body or files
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
      - reply: {call: load, with: {source: staff-rota}}
      - reply: {call: load, with: {source: staff-rota, file: shifts.md}}
      - reply: {call: load, with: {source: staff-rota/shifts.md}}
      - reply: {call: load, with: {source: staff-leave}}
      - reply: {call: load_recipe, with: {name: staff-leave}}
      - expect:
          request: {lacks: PRIVATE}
        reply: Done.
    frames:
      task.finished: {count: 5, each: {state: failed}}
    never:
      - task.artifact: {contains: PRIVATE}
      - task.finished: {contains: PRIVATE}
