name: A model with a million-token window is not compacted at 240,000
basis: {documented: "Bindu's known issues: context-window-hardcoded is marked fixed"}
tags: [D6]
files:
  agents/planner.md: |
    ---
    model: openrouter/openai/gpt-4.1
    steps: 10
    ---
    Plan.
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 120000}
    llm:
      - expect: {request: {contains: [turn-1, turn-8]}}
        reply: Here.
    never: [compaction-summary]
