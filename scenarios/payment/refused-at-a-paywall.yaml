name: After a paywall refuses a payment, the same pause takes a better one
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: http-402, result: Revenue rose 12%}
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
      - reply: That was too little.
    events:
      - task.finished: {payment: {outcome: refused}, a2a_state: {absent: true}}

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
