name: A pause from before the card was found is resumed in the card's dialect
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-1.0]
agents:
  shop: {kind: payment, dialect: "1.0", form: route, result: Revenue rose 12%}
steps:
  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume:
        shop:
          from:
            version: 1
            state: payment-required
            task_id: call_1
            endpoint: ${agents.shop.url}
            path: /
            dialect: bindu
            payment_header: PAYMENT-SIGNATURE
          payment: ${payment}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    received:
      shop: {count: 1}
