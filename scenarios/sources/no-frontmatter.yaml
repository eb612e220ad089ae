name: A skill with no frontmatter is reported and left out, and the rest load
basis: {policy: "A bad file is skipped, and reported"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - write:
      .goose/skills/knots/SKILL.md: Make a small loop first.
  - signal: HUP
    log: {contains: [.goose/skills/knots/SKILL.md, no_frontmatter]}
  - plan: {question: Use a source}
    llm:
      - expect:
          system: {contains: <name>tides</name>, lacks: <name>knots</name>}
        reply: {call: load, with: {source: knots}}
      - reply: Done.
    frames:
      task.finished: [{state: failed}]
