name: A catalog with colliding tools gets 400 each time, and leaves its key free
basis: {documented: "openapi.yaml, POST /plan 400"}
tags: [D8]
agents:
  echo: {kind: echo, catalog: false}
steps:
  - &colliding
    plan:
      question: Hello
      agents:
        - {name: a, endpoint: "${agents.echo.url}", skills: [{id: b_say}]}
        - {name: a_b, endpoint: "${agents.echo.url}", skills: [{id: say}]}
    headers: &key {Idempotency-Key: "order-${run}"}
    status: 400

  - *colliding

  - plan: {question: Hello}
    headers: *key
    llm: [{reply: Hi.}]
    answer: Hi.
