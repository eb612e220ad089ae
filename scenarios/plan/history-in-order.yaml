name: History reaches the LLM oldest first, and the question last and unchanged
basis: {documented: "openapi.yaml, PlanRequest.history"}
steps:
  - plan:
      question: "  And <b>café</b> \"two\"?\n"
      history:
        - {role: user, parts: [{type: text, text: What is one?}]}
        - {role: assistant, parts: [{type: text, text: One is 1.}]}
    llm:
      - expect:
          messages:
            - {role: user, text: "What is one?"}
            - {role: assistant, text: One is 1.}
            - {role: user, text: "  And <b>café</b> \"two\"?\n"}
        reply: Two is 2.
