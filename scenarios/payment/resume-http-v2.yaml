name: An x402 version 2 paywall, with its terms in a header, is paid in PAYMENT-SIGNATURE
basis: {spec: "x402 v2, HTTP transport"}
requires: [resume]
agents:
  shop: {kind: payment, form: http-402, x402: 2, result: Revenue rose 12%}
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
      shop: [{headers: {payment-signature: {matches: .}, x-payment: {absent: true}}}]
