name: A load gives the body and the files' names, and a file comes only on request
basis: {policy: "A source is disclosed a tier at a time"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
  .goose/skills/tides/ports/dover.md: |
    Dover runs an hour late.
  .goose/skills/knots/SKILL.md: |
    ---
    description: Ties a bowline
    ---
    Make a small loop first.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: tides}}
      - expect:
          tool_result:
            contains:
              - <source_content name="tides" kind="skill">
              - High water is at noon.
              - <file>ports/dover.md</file>
          request: {lacks: [Dover runs, Make a small loop]}
        reply: {call: load, with: {source: tides, file: ports/dover.md}}
      - expect:
          tool_result:
            contains: ['<source_file source="tides" path="ports/dover.md">', Dover runs an hour late.]
        reply: {call: load, with: {source: tides/ports/dover.md}}
      - expect:
          tool_result: {contains: Dover runs an hour late.}
        reply: Done.
