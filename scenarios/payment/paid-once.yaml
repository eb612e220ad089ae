name: Of two calls at once to a resumed agent, one carries the payment
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: http-402, result: Revenue rose 12%}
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
      - reply:
          - {call: call_shop_say, with: {input: Q3}}
          - {call: call_shop_say, with: {input: Q4}}
      - reply: One report needs another payment.
    received:
      shop:
        count: 2
        includes:
          - {text: Q3, headers: {x-payment: {absent: false}}}
          - {text: Q4, headers: {x-payment: {absent: true}}}
