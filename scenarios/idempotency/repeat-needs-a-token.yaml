name: A repeat with no token gets 401, not the first run's session
basis: {documented: "openapi.yaml, bearerAuth"}
steps:
  - plan: {question: Hello}
    headers: {Idempotency-Key: "order-${run}"}
    llm: [{reply: Hi.}]

  - plan: {question: Hello}
    headers: {Idempotency-Key: "order-${run}", Authorization: null}
    status: 401
