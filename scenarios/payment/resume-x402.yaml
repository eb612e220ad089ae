name: An a2a-x402 payment goes in the message's metadata, on the same task
basis: {spec: "a2a-x402 v0.2 section 4.3"}
requires: [resume]
agents:
  shop: {kind: payment, form: a2a-x402, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture:
      paused: events.task.finished.resume
      task: received.shop.0.message.taskId

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    received:
      shop:
        - message:
            taskId: "${task}"
            metadata:
              x402.payment.status: payment-submitted
              x402.payment.payload: {equals: "${payment}"}
          headers: {x-payment: {absent: true}}
