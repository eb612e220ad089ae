name: A history of many short turns reaches the planner whole, with no summariser call
basis: {documented: "openapi.yaml, PlanRequest.history: more than 30 turns work"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 200, chars_each: 100}
    llm:
      - expect: {messages: {count: 201}}
        reply: Here.
    never: [compaction-summary]
