name: An error chunk in mid-stream gives an error frame with the provider's words
basis: {documented: "openapi.yaml, SSEEvent_Error; OpenRouter, mid-stream errors"}
tags: [D20]
steps:
  - plan: {question: Hello}
    llm:
      - reply: {text: Half an, then: error, message: The provider went away}
    events:
      - error: {message: {contains: The provider went away}}
