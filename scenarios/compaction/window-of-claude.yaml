name: A Claude model has a window of 200,000 tokens
basis: {documented: "Bindu's known issues: context-window-hardcoded is marked fixed"}
tags: [D6]
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/anthropic/claude-sonnet-4.6
    steps: 10
    ---
    Plan.
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 46000}
    llm:
      - expect: {request: {contains: ["turn-1 ", turn-10]}}
        reply: Here.
    never: [compaction-summary]

  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 81000}
    llm:
      - reply: A trip.
      - reply: Here.
    events: [compaction-summary]
