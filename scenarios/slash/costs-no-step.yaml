name: A slash name leaves the LLM all of its steps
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
steps:
  - plan: {question: /tides, preferences: {max_steps: 2}}
    llm:
      - expect:
          system: {contains: High water}
        reply: {call: load, with: {source: knots}}
      - expect:
          tool_result: {contains: Make a small loop}
        reply: Done.
    answer: Done.
