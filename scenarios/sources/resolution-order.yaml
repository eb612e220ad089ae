name: A name goes to a playbook, else a recipe, else a skill, else an agent
basis: {policy: "The first entry found under a name wins"}
requires: [sources]
files:
  recipes/one.md: |
    ---
    description: Playbook one
    ---
    First.
  .goose/recipes/one.yaml: |
    description: Shadowed
    prompt: Shadowed.
  .agents/recipes/two.yaml: |
    description: Recipe two
    prompt: Second.
  .goose/skills/two/SKILL.md: |
    ---
    description: Shadowed
    ---
    Shadowed.
  .claude/skills/three/SKILL.md: |
    ---
    description: Skill three
    ---
    Third.
  .agents/skills/three/SKILL.md: |
    ---
    description: Shadowed
    ---
    Shadowed.
  .goose/agents/three.md: |
    ---
    description: Shadowed
    ---
    Shadowed.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: one}}
      - expect:
          tool_result: {contains: ['kind="playbook"', First.]}
        reply: {call: load, with: {source: two}}
      - expect:
          tool_result: {contains: ['kind="recipe"', Second.]}
        reply: {call: load, with: {source: three}}
      - expect:
          tool_result: {contains: ['kind="skill"', Third.]}
          request: {lacks: Shadowed}
        reply: Done.
