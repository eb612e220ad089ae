name: Behind a paywall that charges for every request, a purchase in A2A 0.3 costs one payment
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-0.3]
agents:
  shop: {kind: payment, dialect: "0.3", form: route, result: Revenue rose 12%}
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
    polls: {shop: 0}
    received:
      shop: {count: 1}
    events:
      - task.finished: {state: completed, payment: {outcome: settled}}
