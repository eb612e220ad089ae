name: Names load once each, in the order of the question
basis: {policy: "A slash name is the user's own choice of source"}
requires: [sources, slash]
files:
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
  recipes/fares.md: |
    ---
    description: Works out a fare
    ---
    Children pay half.
steps:
  - plan: {question: "/tides at noon /fares for two\nThen (/knots), and /tides again"}
    llm:
      - expect:
          system: {matches: '(?s)High water.*Children pay.*Make a small loop(?!.*High water)'}
        reply: Done.
    frames:
      task.started:
        - {agent: load, task_id: slash_1, input: {source: tides, args: "at noon", via: slash}}
        - {agent: load, task_id: slash_2, input: {source: fares, args: "for two", via: slash}}
        - {agent: load, task_id: slash_3, input: {source: knots, args: "and", via: slash}}
