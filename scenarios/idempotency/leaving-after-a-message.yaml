name: A plan that the client left while an agent worked keeps its key
basis: {policy: "The agent may have acted, and must not be asked twice"}
requires: [duplicates]
agents:
  shop: {kind: script, replies: [{state: working}]}
steps:
  - plan: {question: Order tea}
    headers: &key {Idempotency-Key: "order-${run}"}
    leave_after: {polled: shop}
    llm:
      - reply: {call: call_shop_say, with: {input: tea}}
    cancels: {shop: 1}

  - plan: {question: Order tea}
    headers: *key
    events: [duplicate]
    received: {shop: []}
