name: With maxIdempotencyKeys remembered, a new plan gets 503 and a repeat is still known
basis: {policy: Forgetting a key early would let its plan run twice}
requires: [limits]
config: {gateway: {limits: {maxIdempotencyKeys: 1}}}
env: {SCENARIO_RUN: "${run}"} # a gateway that has remembered nothing yet
steps:
  - plan: {question: First}
    headers: {Idempotency-Key: first}
    llm: [{reply: One.}]
  - plan: {question: Second}
    status: 503
    response:
      headers: {retry-after: {matches: '^[1-9]\d*$'}}
      body: {error: too_many_keys, detail: {contains: maxIdempotencyKeys}}
  - plan: {question: First}
    headers: {Idempotency-Key: first}
    events: [duplicate]
