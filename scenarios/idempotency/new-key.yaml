name: The same body under a new key runs again
basis: {documented: "openapi.yaml, POST /plan: each request is independent"}
steps:
  - plan: {question: Roll a die}
    headers: {Idempotency-Key: "one-${run}"}
    llm: [{reply: Four.}]

  - plan: {question: Roll a die}
    headers: {Idempotency-Key: "two-${run}"}
    llm: [{reply: Six.}]
    events:
      - session: {created: true}
    answer: Six.
