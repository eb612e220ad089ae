name: A recipe's tags are in the listing
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference"}
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    tags: [coastal, lunar]
    ---
    Follow the steps.
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          request: {contains: [coastal, lunar]}
        reply: This much.
