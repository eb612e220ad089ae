name: A task that reports payment-failed and stays working ends the call
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-0.3]
agents:
  shop: {kind: payment, dialect: "0.3", form: a2a-x402-executor, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment, amount: "1"}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Done.
    events:
      - task.finished: {state: failed, a2a_state: working, payment: {outcome: refused}}
