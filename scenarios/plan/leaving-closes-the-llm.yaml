name: When the client leaves, the LLM's stream is closed
basis: {documented: "openapi.yaml, Streaming & abort"}
steps:
  - plan: {question: Think}
    leave_after: text.delta
    llm:
      - reply: {text: Let me think, then: hang}
        abandoned: true
