name: A call beside one that pays waits for it, and is not sent if the outcome is unknown
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: a2a-x402, after_payment: close, result: Revenue rose 12%}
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
      - reply: I cannot tell whether it was paid.
    received:
      shop: [{text: Q3}]
    frames:
      task.finished: [{payment: {outcome: unknown}}, {state: failed}]
