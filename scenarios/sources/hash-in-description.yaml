name: A number sign before a number is text, and a comment is not
basis: {policy: "Files load as people write them"}
requires: [sources]
files:
  .goose/skills/berths/SKILL.md: |
    ---
    description: Books berth #7 for the night
    ---
    Ring first.
  .goose/skills/knots/SKILL.md: |
    ---
    description: Ties a bowline # checked in May
    ---
    Make a small loop first.
steps:
  - plan: {question: Use a source}
    llm:
      - expect:
          system:
            contains:
              - "<description>Books berth #7 for the night</description>"
              - <description>Ties a bowline</description>
        reply: Done.
