name: A failed receipt that names a transaction is unknown, whatever its reason
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop:
    kind: script
    replies:
      - state: input-required
        message: Please pay
        metadata: {x402.payment.status: payment-required, x402.payment.required: {x402Version: 1, accepts: []}}
      - state: failed
        metadata:
          x402.payment.status: payment-failed
          x402.payment.error: INSUFFICIENT_FUNDS
          x402.payment.receipts: [{success: false, errorReason: insufficient_funds, transaction: "0x6f6f"}]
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
