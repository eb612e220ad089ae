name: The session frame reaches the client before the LLM has answered
basis: {documented: "openapi.yaml, SSE events: session comes before the plan starts"}
steps:
  - plan: {question: Hello}
    llm:
      - reply: {wait_for: session, text: Hi}
    answer: Hi
