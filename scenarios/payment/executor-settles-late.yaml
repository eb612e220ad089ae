name: A settlement that comes after the task has completed is reported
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

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    events:
      - task.finished: {state: completed, payment: {outcome: settled, receipts: [success: true]}}
