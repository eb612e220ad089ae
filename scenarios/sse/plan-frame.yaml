name: One plan frame comes before any output
basis: {documented: "openapi.yaml, SSE events: plan"}
tags: [D10]
steps:
  - plan: {question: Hello}
    llm:
      - reply: Hi
    events:
      - session
      - plan: {plan_id: {matches: .}}
      - text.delta
    frames:
      plan: {count: 1}
