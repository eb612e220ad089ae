name: Skills and agents are found below any number of group folders
basis: {policy: "docs/gateway/recipes.md: public collections sort their skills into several levels"}
requires: [sources]
files:
  .claude/skills/boats/sailing/rigging/reefing/SKILL.md: |
    ---
    description: Says when to shorten sail
    ---
    Reef early.
  .claude/agents/crew/deck/bosun.md: |
    ---
    description: Runs the deck
    ---
    Keep it tidy.
steps:
  - plan: {question: When do I reef}
    llm:
      - expect: {system: {contains: [Says when to shorten sail, Runs the deck]}}
        reply: {call: load, with: {source: reefing}}
      - expect: {tool_result: {contains: Reef early.}}
        reply: Early.
