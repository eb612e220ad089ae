name: A call that waited for a payment is sent once that has settled, with no payment of its own
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: a2a-x402, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: [{call: call_shop_say, with: {input: Q3}}, {call: call_shop_say, with: {input: Q4}}]
      - reply: Q4 has its own fee.
    frames:
      task.finished: [{payment: {outcome: settled}}, {state: payment-required}]
