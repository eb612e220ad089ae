name: A reload that would lose a working skill to a typo leaves the old catalog in use
basis: {policy: "A typo does not take a source from a running gateway"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - write:
      .goose/skills/tides/SKILL.md: "---\ndescription: Reads a tide table\nThe block never ends."
  - signal: HUP
    log: {contains: tides/SKILL.md}
  - plan: {question: Use a source}
    llm:
      - expect: {system: {contains: Reads a tide table}}
        reply: Done.
