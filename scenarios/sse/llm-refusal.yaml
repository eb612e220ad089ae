name: An LLM's 400 gives one error frame with its message, and no retry
basis: {documented: "openapi.yaml, Response shape"}
steps:
  - plan: {question: Hello}
    llm:
      - reply: {status: 400, message: No such model}
    events:
      - error: {message: {contains: No such model}}
