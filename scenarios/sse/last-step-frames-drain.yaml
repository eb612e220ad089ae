name: Every call of the last step gets its three frames before final
basis: {documented: "openapi.yaml, SSE events: three frames for each call"}
tags: [D5]
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Tides
    ---
    High tide is at noon.
  recipes/knots.md: |
    ---
    name: knots
    description: Knots
    ---
    Use a bowline.
  recipes/sails.md: |
    ---
    name: sails
    description: Sails
    ---
    Reef early.
steps:
  - plan: {question: Load them all, preferences: {max_steps: 1}}
    llm:
      - reply:
          - {call: load_recipe, with: {name: tides}}
          - {call: load_recipe, with: {name: knots}}
          - {call: load_recipe, with: {name: sails}}
    frames:
      task.started: {count: 3}
      task.artifact: {count: 3}
      task.finished: {count: 3}
