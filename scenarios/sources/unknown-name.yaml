name: An unknown name fails, and only names like it are offered
basis: {policy: "The LLM can mend a near miss"}
requires: [sources]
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
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: TIDE}}
      - expect:
          tool_result: {contains: tides, lacks: [knots, High water]}
        reply: Done.
    frames:
      task.finished: [{state: failed}]
