name: A payment that is answered with new terms and no reason is unknown
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop:
    kind: script
    replies:
      - state: input-required
        message: Please pay
        metadata: {x402.payment.status: payment-required, x402.payment.required: {x402Version: 1, accepts: []}}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: {x402Version: 1, payload: {signature: "0x0123456789"}}}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Done.
    events:
      - task.finished: {state: failed, payment: {outcome: unknown}}
