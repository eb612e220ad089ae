name: A paid message waits until the plan's deadline, and its payment is then unknown
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-1.0, extended-frames]
agents:
  shop: {kind: payment, dialect: "1.0", form: route, after_payment: hang, result: Revenue rose 12%}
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
      preferences: {timeout_ms: 1000}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
    cancels: {shop: 0}
    received:
      shop: {count: 1}
    events:
      - task.finished: {state: failed, payment: {outcome: unknown}, error: {contains: deadline}}
      - error: {code: -32040}
