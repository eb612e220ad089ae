name: A denied name is passed over as an unknown one is
basis: {policy: "A denied name is an unknown one"}
requires: [sources, slash]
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
  - plan: {question: "/staff-rota\n/staff-leave\n/tides on Sunday"}
    llm:
      - expect:
          request: {contains: High water, lacks: PRIVATE}
        reply: Done.
    frames:
      task.started:
        - {agent: load, task_id: slash_1, input: {source: tides, args: "on Sunday", via: slash}}
    never:
      - task.artifact: {contains: PRIVATE}
      - task.finished: {contains: PRIVATE}
