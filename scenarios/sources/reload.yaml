name: SIGHUP brings in what was edited, added and removed
basis: {policy: "An operator changes sources without a restart"}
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
  - write:
      .goose/skills/tides/SKILL.md: "---\ndescription: Reads the new table\n---\nHigh water is at six."
      .goose/skills/sails/SKILL.md: "---\ndescription: Picks a sail\n---\nReef early."
      .goose/skills/knots/SKILL.md: null
  - plan: {question: Use a source}
    llm:
      - expect:
          system: {contains: Ties a bowline, lacks: Picks a sail}
        reply: {call: load, with: {source: tides}}
      - expect:
          tool_result: {contains: High water is at noon.}
        reply: Done.
  - signal: HUP
    log: {matches: (?i)reload}
  - plan: {question: Use a source}
    llm:
      - expect:
          system: {contains: [Reads the new table, Picks a sail], lacks: Ties a bowline}
        reply: {call: load, with: {source: tides}}
      - expect:
          tool_result: {contains: High water is at six.}
        reply: Done.
