name: Text that came before a broken connection is kept, and an error follows
basis: {documented: "openapi.yaml, Response shape"}
steps:
  - plan: {question: Hello}
    llm:
      - reply: {text: [Half an, {wait_for: text.delta}], then: reset}
    answer: Half an
    events: [error]
