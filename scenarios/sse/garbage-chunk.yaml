name: A chunk that is not JSON gives an error frame
basis: {documented: "openapi.yaml, Response shape"}
steps:
  - plan: {question: Hello}
    llm:
      - reply: {text: Half an, then: garbage}
    events: [error]
