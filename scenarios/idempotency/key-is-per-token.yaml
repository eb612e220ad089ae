name: One caller's key neither blocks another's plan nor shows its session
basis: {policy: "Callers choose their keys without knowing of each other"}
requires: [hardening]
env: {GATEWAY_API_KEY: null}
config:
  gateway: {auth: {tokens: ["${api_key}", other-caller]}}
steps:
  - plan: {question: Hello}
    headers: {Idempotency-Key: "order-${run}"}
    llm: [{reply: First.}]

  - plan: {question: Hello}
    headers: {Idempotency-Key: "order-${run}", Authorization: Bearer other-caller}
    llm: [{reply: Second.}]
    answer: Second.
