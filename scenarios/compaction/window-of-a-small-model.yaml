name: GPT-4o mini has a window of 128,000 tokens
basis: {documented: "Bindu's known issues: context-window-hardcoded is marked fixed"}
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/openai/gpt-4o-mini
    steps: 10
    ---
    Plan.
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: A trip.
      - reply: Here.
    events: [compaction-summary]
