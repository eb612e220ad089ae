name: A plan that the client left before any agent was asked can be sent again
basis: {documented: "openapi.yaml, POST /plan: each request is independent"}
tags: [D15]
steps:
  - plan: {question: "Think ${run}"}
    headers: &none {Idempotency-Key: null}
    leave_after: {llm_requests: 1}
    llm:
      - reply: {text: Let me think, then: hang}
        abandoned: true

  - plan: {question: "Think ${run}"}
    headers: *none
    llm: [{reply: Done.}]
    answer: Done.
