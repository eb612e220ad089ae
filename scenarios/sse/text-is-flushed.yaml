name: Text reaches the client while the LLM is still writing
basis: {documented: "openapi.yaml: events are emitted in real time"}
steps:
  - plan: {question: Count}
    llm:
      - reply:
          text:
            - One
            - wait_for: {text.delta: {delta: One}}
            - " two"
            - wait_for: {text.delta: {delta: " two"}}
            - " three"
    answer: One two three
