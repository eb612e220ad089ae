name: A failed plan keeps its key even if the agent never answered the message
basis: {policy: "The agent may have acted, and must not be asked twice"}
requires: [duplicates]
agents:
  shop: {kind: script, replies: [{then: close}]}
steps:
  - plan: {question: Order tea}
    headers: &key {Idempotency-Key: "order-${run}"}
    llm:
      - reply: {call: call_shop_say, with: {input: tea}}
      - reply: {status: 400, message: Out of credit}
    events: [error]

  - plan: {question: Order tea}
    headers: *key
    events: [duplicate]
    received: {shop: []}
