name: A settlement that is still pending is unknown, and the agent is not asked for new terms
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-1.0]
agents:
  shop: {kind: payment, dialect: "1.0", form: route, settlement: pending, result: Revenue rose 12%}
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
    received:
      shop: {count: 1}
    events:
      - task.finished: {state: failed, payment: {outcome: unknown}, error: {contains: settlement_pending}}
