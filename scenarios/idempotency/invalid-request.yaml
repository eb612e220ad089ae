name: A request that breaks the schema leaves its key free
basis: {documented: "openapi.yaml, POST /plan: each request is independent"}
steps:
  - plan: {question: ""}
    headers: &key {Idempotency-Key: "order-${run}"}
    status: 400

  - plan: {question: Hello}
    headers: *key
    llm: [{reply: Hi.}]
    answer: Hi.
