name: A chunk that holds only an error gives a readable message
basis: {documented: "openapi.yaml, SSEEvent_Error"}
tags: [D20]
steps:
  - plan: {question: Hello}
    llm:
      - reply: {text: Half an, then: bare-error, message: No capacity left}
    events:
      - error: {message: {matches: '\w', lacks: "[object Object]"}}
