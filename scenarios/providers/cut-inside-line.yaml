name: A body that ends inside a line is an error
basis: {documented: "openapi.yaml, SSEEvent_Final: stop means that the message is complete"}
tags: [D20]
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |-
            data: {"choices":[{"index":0,"delta":{"content":"Hel"}}]}

            data: {"choices":[{"index":0,"delta":{"content":"lo"},"finish_reason":"st
    events: [error]
