name: Only a file in the bundle's inventory can be read
basis: {policy: "A path from the LLM is looked up, never opened"}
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
  .goose/skills/knots/private.md: |
    Not for the LLM.
  .goose/skills/tides/.hidden.md: |
    Not for the LLM.
  .goose/skills/tides/node_modules/x.js: |
    Not for the LLM.
  .goose/skills/tides/key.pem: |
    Not for the LLM.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: tides, file: ../knots/private.md}}
      - reply: {call: load, with: {source: tides/ports/../../knots/private.md}}
      - reply: {call: load, with: {source: tides, file: "%2e%2e/knots/private.md"}}
      - reply: {call: load, with: {source: tides, file: .hidden.md}}
      - reply: {call: load, with: {source: tides, file: node_modules/x.js}}
      - reply: {call: load, with: {source: tides, file: key.pem}}
      - expect:
          request: {lacks: Not for the LLM}
          tool_result: {contains: ports/dover.md}
        reply: Done.
    frames:
      task.finished: {count: 6, each: {state: failed}}
