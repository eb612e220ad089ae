name: An agent loads however its tools are written
basis: {policy: "Files load as people write them"}
requires: [sources]
files:
  .goose/agents/block.md: |
    ---
    description: Written as block
    tools:
      - charts
      - wind
    ---
    Plan a route.
  .goose/agents/commas.md: |
    ---
    description: Written as commas
    tools: charts, wind
    ---
    Plan a route.
  .goose/agents/flow.md: |
    ---
    description: Written as flow
    tools: [charts, wind]
    ---
    Plan a route.
steps:
  - plan: {question: Use a source}
    llm:
      - expect:
          system: {contains: [Written as block, Written as commas, Written as flow]}
        reply: Done.
