name: A payment whose seller lost the facilitator's reply is unknown
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-1.0]
agents:
  shop: {kind: payment, dialect: "1.0", form: route, settlement: lost, result: Revenue rose 12%}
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
