name: agent.planner.contextWindow sets the window
basis: {policy: "No table knows every model"}
requires: [context-window]
config: {agent: {planner: {contextWindow: 32000}}}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 8000}
    llm:
      - reply: A trip.
      - reply: Here.
    events: [compaction-summary]
