name: A plan that failed after an agent was sent a message keeps its key
basis: {policy: "The agent may have acted, and must not be asked twice"}
requires: [duplicates]
agents:
  shop: {kind: script, replies: [Ordered]}
steps:
  - plan: {question: Order tea}
    headers: &key {Idempotency-Key: "order-${run}"}
    llm:
      - reply: {call: call_shop_say, with: {input: tea}}
      - reply: {status: 400, message: Out of credit}
    events: [error]

  - plan: {question: Order tea}
    headers: *key
    events:
      - duplicate: {in_flight: false}
    received: {shop: []}
