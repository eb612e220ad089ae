name: A plan that the client left before the agent answered its message keeps its key
basis: {policy: "The agent may have acted, and must not be asked twice"}
requires: [duplicates]
agents:
  shop: {kind: script, replies: [{then: hang}]}
steps:
  - plan: {question: Order tea}
    headers: &key {Idempotency-Key: "order-${run}"}
    leave_after: {received: shop}
    llm:
      - reply: {call: call_shop_say, with: {input: tea}}

  - plan: {question: Order tea}
    headers: *key
    events: [duplicate]
    received: {shop: []}
