name: A slash name in the history, or in an earlier plan, loads nothing
basis: {policy: "A slash name is the user's own choice of source"}
requires: [sources, slash]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - plan: {question: /tides}
    llm:
      - expect:
          system: {contains: High water}
        reply: Done.
  - plan:
      question: And tomorrow
      history:
        - {role: user, parts: [{type: text, text: /tides}]}
        - {role: assistant, parts: [{type: text, text: Try /tides again}]}
    llm:
      - expect:
          request: {contains: Try /tides again, lacks: High water}
        reply: Done.
    never: [task.started]
