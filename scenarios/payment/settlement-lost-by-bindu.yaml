name: A Bindu task that fails for a lost settlement leaves the payment unknown
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: http-402, settlement: lost, result: Revenue rose 12%}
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
      - reply: Done.
    received:
      shop: {count: 1}
    events:
      - task.finished: {state: failed, payment: {outcome: unknown}, error: {contains: fetch failed}}
