name: An LLM's 400 gives one readable error frame, and no retry
basis: {documented: "openapi.yaml, Response shape"}
steps:
  - plan: {question: Hello}
    llm:
      - reply: {status: 400, message: No such model}
    events:
      - error: {message: {matches: '\w', lacks: "[object Object]"}}
