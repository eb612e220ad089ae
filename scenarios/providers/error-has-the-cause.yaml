name: An error frame has the provider's words, however they came
basis: {policy: "docs/gateway/planner.md"}
requires: [tolerant-llm]
steps:
  - plan: {question: Hello}
    llm: [{reply: {status: 400, message: No capacity left}}]
    events: &words [error: {message: {contains: No capacity left}}]
  - plan: {question: Hello}
    llm: [{reply: {text: Half an, then: error, message: No capacity left}}]
    events: *words
  - plan: {question: Hello}
    llm: [{reply: {text: Half an, then: bare-error, message: No capacity left}}]
    events: *words
  - plan: {question: Hello}
    llm: [{reply: {text: Half an, then: error-event, message: No capacity left}}]
    events: *words
  - plan: {question: Hello}
    llm: [{reply: {raw: "data: {\"choices\":[],\"error\":{\"message\":\"No capacity left\"}}\n\n"}}]
    events: *words
