name: A completed task whose settlement is lost keeps its answer, and its payment is unknown
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-0.3]
agents:
  shop: {kind: payment, dialect: "0.3", form: a2a-x402-executor, settlement: lost, result: Revenue rose 12%}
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
        reply: {call: call_shop_say, with: {input: Q4}}
      - reply: Revenue is up.
    received:
      shop: {count: 1}
    events:
      - task.finished: {state: completed, payment: {outcome: unknown}}
