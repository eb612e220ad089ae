name: A plan that failed before any agent was asked can be sent again
basis: {documented: "openapi.yaml, POST /plan: each request is independent"}
tags: [D15]
steps:
  - plan: {question: "Hello ${run}"}
    headers: &none {Idempotency-Key: null}
    llm:
      - reply: {status: 400, message: Out of credit}
    events: [error]

  - plan: {question: "Hello ${run}"}
    headers: *none
    llm: [{reply: Hi.}]
    answer: Hi.
