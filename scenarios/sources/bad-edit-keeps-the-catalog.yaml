name: A reload that fails names the file, and leaves the old catalog in use
basis: {policy: "A typo does not take a running gateway down"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
  recipes/fares.md: |
    ---
    description: Works out a fare
    ---
    Children pay half.
steps:
  - write:
      recipes/fares.md: "---\nname: fares\n---\nIt has no description now."
      .goose/skills/tides/SKILL.md: null
  - signal: HUP
    log: {contains: recipes/fares.md}
  - plan: {question: Use a source}
    llm:
      - expect:
          system: {contains: [Reads a tide table, Works out a fare]}
        reply: {call: load, with: {source: fares}}
      - expect:
          tool_result: {contains: Children pay half.}
        reply: Done.
