name: An unquoted colon stays in the description
basis: {policy: "Files load as people write them"}
requires: [sources]
files:
  .goose/skills/knots/SKILL.md: |
    ---
    description: Ties two knots: bowline, then hitch
    ---
    Make a small loop first.
steps:
  - plan: {question: Use a source}
    llm:
      - expect:
          system: {contains: "<description>Ties two knots: bowline, then hitch</description>"}
        reply: Done.
