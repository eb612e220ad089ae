name: Markup in the name of a source or a file reaches no prompt as markup
basis: {policy: "Text in a prompt stays text"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
  .goose/skills/tides/<hostile>.md: |
    Nothing.
  .goose/skills/odd/SKILL.md: |
    ---
    description: Has an odd name
    name: 'x"><hostile>'
    ---
    Nothing.
  .goose/agents/a<hostile>.md: |
    ---
    description: Has an odd file name
    ---
    Nothing.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: tides}}
      - expect:
          tool_result: {contains: <file>&lt;hostile&gt;.md</file>}
        reply: {call: load, with: {}}
      - expect:
          request: {contains: Reads a tide table, lacks: <hostile>}
        reply: Done.
