name: A description may hold an unquoted colon
basis: {documented: "Bindu's stock recipe payment-required-flow has one"}
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads two things: height, then time
    ---
    Follow the steps.
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: "Reads two things: height, then time"}
        reply: This much.
