name: The error for a denied source is the error for one that does not exist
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
        knots: deny
    ---
    You plan.
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
  .goose/skills/knots/SKILL.md: |
    ---
    description: Ties a bowline
    ---
    Make a small loop first.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: knots}}
      - reply: Done.
    capture: {denied: events.task.finished.error}
  - write:
      .goose/skills/knots/SKILL.md: null
      agents/planner.md: null
  - signal: HUP
    log: {matches: (?i)reload}
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: knots}}
      - reply: Done.
    events:
      - task.finished: {state: failed, error: "${denied}"}
