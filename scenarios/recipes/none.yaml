name: With no recipes the system prompt lists none, and a plan still runs
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea"}
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {lacks: <recipe>}
        reply: This much.
    events: [final]
