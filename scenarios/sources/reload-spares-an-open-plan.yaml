name: A plan keeps the catalog that it began with
basis: {policy: "What the LLM was offered stays there to load"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {text: [Looking, {wait_for: meanwhile}], call: load, with: {source: tides}}
      - expect:
          tool_result: {contains: High water is at noon.}
        reply: Done.
    meanwhile:
      - write: {.goose/skills/tides/SKILL.md: null}
      - signal: HUP
        log: {matches: (?i)reload}
