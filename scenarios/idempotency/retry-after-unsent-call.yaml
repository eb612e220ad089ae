name: A failed plan whose only call was never sent can be sent again
basis: {documented: "openapi.yaml, POST /plan: each request is independent"}
tags: [D15]
agents:
  # This gateway has no identity to sign with.
  echo: {kind: echo, catalog: {auth: {type: did_signed}}}
steps:
  - plan: {question: "Say ${run}"}
    headers: &none {Idempotency-Key: null}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: {status: 400, message: Out of credit}
    events: [error]
    received: {echo: []}

  - plan: {question: "Say ${run}"}
    headers: *none
    llm: [{reply: Hi.}]
    answer: Hi.
