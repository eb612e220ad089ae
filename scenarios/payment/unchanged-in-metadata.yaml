name: A payment in a message's metadata reaches the agent with every member as the client wrote it
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: a2a-x402, x402: 2}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume:
        shop:
          from: ${paused}
          payment: &payment
            x402Version: 2
            resource: ${payment.resource}
            accepted: ${payment.accepted}
            payload: ${payment.payload}
            extensions: {payment-identifier: {info: {id: order-7, required: false}}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Here it is.
    received:
      shop: [payment: {equals: *payment}]
    events:
      - task.finished: {state: completed, payment: {outcome: settled}}
