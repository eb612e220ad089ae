name: A skill hidden from the model comes only by its slash name, and its files with it
basis: {policy: "A skill's author chooses who may invoke it"}
requires: [sources, slash]
files:
  .goose/skills/knots/SKILL.md: |
    ---
    description: Ties a bowline
    ---
    Make a small loop first.
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    disable-model-invocation: true
    ---
    High water is at noon.
  .goose/skills/tides/dover.md: |
    Dover runs an hour late.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: tides}}
      - reply: {call: load, with: {source: tides, file: dover.md}}
      - expect:
          request: {lacks: [Reads a tide table, High water, Dover runs]}
        reply: Done.
    frames:
      task.finished: [{state: failed}, {state: failed}]
  - plan: {question: /tides}
    llm:
      - expect:
          system: {contains: High water}
        reply: {call: load, with: {source: tides, file: dover.md}}
      - expect:
          tool_result: {contains: Dover runs}
        reply: Done.
