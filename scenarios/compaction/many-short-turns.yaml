name: Of very many short turns, the summariser gets the oldest and the planner the newest
basis: {documented: "openapi.yaml, PlanRequest.history: more than 30 turns work"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 1200, chars_each: 348}
    llm:
      - expect: {request: {contains: ["turn-1 ", "turn-2 ", "turn-300 "]}}
        reply: A trip.
      - when: {tools: {count: 0}, request: {lacks: ["turn-1 ", "turn-1200 "]}}
        optional: true # The rest, if the turns do not fit one request.
        reply: A trip.
      - expect: {request: {contains: [A trip., "turn-1197 ", "turn-1200 "], lacks: "turn-1 "}}
        reply: Here.
