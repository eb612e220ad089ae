name: A payment shows in no prompt, frame or log, even when the agent quotes it
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: a2a-x402, after_payment: quote, result: Revenue rose 12%}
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
      - expect: {request: &secret {lacks: "${payment.payload.signature}"}}
        reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {request: *secret, tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    response: {body: *secret}
    log: *secret
