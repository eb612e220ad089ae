name: A stream that holds nothing but its end mark is an error
basis: {documented: "openapi.yaml, SSEEvent_Final: stop means that the message is complete"}
tags: [D20]
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: [DONE]

    events: [error]
