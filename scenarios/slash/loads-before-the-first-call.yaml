name: A slash name puts the body in the first request, and leaves the question alone
basis: {policy: "A slash name is the user's own choice of source"}
requires: [sources, slash]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
  .goose/skills/tides/ports/dover.md: |
    Dover runs an hour late.
  .goose/skills/knots/SKILL.md: |
    ---
    description: Ties a bowline
    ---
    Make a small loop first.
steps:
  - plan: {question: /tides for Dover}
    llm:
      - expect:
          system:
            matches: '(?s)<invoked_sources>.*High water is at noon.*<file>ports/dover.md</file>.*</invoked_sources>'
            lacks: [for Dover, Dover runs, Make a small loop]
          user: /tides for Dover
        reply: Done.
    events:
      - plan
      - task.started: {agent: load, task_id: slash_1, input: {source: tides, args: for Dover, via: slash}}
      - task.artifact: {task_id: slash_1, title: "Loaded skill: tides"}
      - task.finished: {task_id: slash_1, state: completed}
      - text.delta
