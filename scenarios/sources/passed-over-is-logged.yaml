name: A skill that lies where none is read is named in the log
basis: {policy: "docs/gateway/recipes.md: no source file is passed over in silence"}
requires: [sources, operation]
files:
  .claude/skills/knots/SKILL.md: &skill |
    ---
    description: Picks a knot for a job
    ---
    Ask for the rope first.
steps:
  - write: {.claude/skills/.curated/splices/SKILL.md: *skill}
  - signal: HUP
    log: {contains: .curated/splices/SKILL.md}
