name: Bindu's paywall is paid with a version 2 payload in X-PAYMENT
basis: {policy: "A Bindu agent reads only X-PAYMENT"}
requires: [resume]
agents:
  shop: {kind: payment, form: http-402, x402: bindu, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    events:
      - task.finished: {payment: {form: http-402, required: {contains: "10000"}}}
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    received:
      shop: [{headers: {x-payment: {matches: .}, payment-signature: {absent: true}}}]
