name: A payment that fails verification at the official middleware is refused
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-1.0]
agents:
  shop: {kind: payment, dialect: "1.0", form: route, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment, valid_before: 1}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Done.
    events:
      - task.finished: {state: failed, payment: {outcome: refused}, error: {contains: valid_before}}
