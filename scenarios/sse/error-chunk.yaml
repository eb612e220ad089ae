name: An error chunk in mid-stream gives a readable error frame
basis: {documented: "openapi.yaml, SSEEvent_Error; OpenRouter, mid-stream errors"}
tags: [D20]
steps:
  - plan: {question: Hello}
    llm:
      - reply: {text: Half an, then: error, message: The provider went away}
    events:
      - error: {message: {matches: '\w', lacks: "[object Object]"}}
