name: A folded description is read as YAML reads it
basis: {spec: "YAML 1.2, 8.1.3"}
requires: [yaml-frontmatter]
tags: [D4]
files:
  recipes/tides.md: |
    ---
    name: tides
    description: >
      Reads a tide table
      for any port
    tags:
      - coastal
    ---
    Follow the steps.
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: [Reads a tide table for any port, coastal]}
        reply: This much.
