name: With no key, the same body from another caller is a new plan
basis: {policy: "Two callers may ask the same without knowing of each other"}
requires: [hardening]
env: {GATEWAY_API_KEY: null}
config:
  gateway: {auth: {tokens: ["${api_key}", other-caller]}}
steps:
  - plan: {question: "Hello ${run}"}
    headers: {Idempotency-Key: null}
    llm: [{reply: First.}]

  - plan: {question: "Hello ${run}"}
    headers: {Idempotency-Key: null, Authorization: Bearer other-caller}
    llm: [{reply: Second.}]
    answer: Second.
