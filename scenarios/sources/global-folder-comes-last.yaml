name: A global folder adds sources, and replaces none of the project's
basis: {policy: "The first entry found under a name wins"}
requires: [sources]
config:
  sources: {global_dirs: [common]}
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
  common/skills/tides/SKILL.md: |
    ---
    description: Shadowed
    ---
    Shadowed.
  common/skills/knots/SKILL.md: |
    ---
    description: Ties a bowline
    ---
    Make a small loop first.
steps:
  - plan: {question: Use a source}
    llm:
      - expect:
          system: {contains: [Reads a tide table, Ties a bowline], lacks: Shadowed}
        reply: Done.
