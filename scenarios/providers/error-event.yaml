name: An event named error gives a readable error frame
basis: {documented: "openapi.yaml, SSEEvent_Error"}
tags: [D20]
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          {text: Hel, then: error-event, message: The model crashed}
    events:
      - error: {message: {matches: '\w', lacks: "[object Object]"}}
