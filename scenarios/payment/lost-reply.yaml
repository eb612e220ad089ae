name: A lost reply to a payment has an unknown outcome, and the payment is not sent again
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: http-402, after_payment: close, result: Revenue rose 12%}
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
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: {call: call_shop_say, with: {input: Q3 again}}
      - reply: I cannot tell whether it was paid.
    events:
      - task.finished: {state: failed, payment: {outcome: unknown}}
    received:
      shop:
        any_of:
          - [{headers: {x-payment: {absent: false}}}]
          - [{headers: {x-payment: {absent: false}}}, {headers: {x-payment: {absent: true}}}]
