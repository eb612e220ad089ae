name: An LLM body that ends with no finish reason is an error, not a short answer
basis: {documented: "openapi.yaml, SSEEvent_Final: stop means that the message is complete"}
tags: [D20]
steps:
  - plan: {question: Hello}
    llm:
      - reply: {text: Half an, then: end}
    events: [error]
