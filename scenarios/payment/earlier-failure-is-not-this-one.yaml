name: An earlier payment's failure, left in a running task's metadata, does not end the call
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop:
    kind: script
    replies:
      - state: input-required
        message: Please pay
        metadata: {x402.payment.status: payment-required, x402.payment.required: {x402Version: 1, accepts: []}}
      - state: working
        metadata:
          x402.payment.status: payment-failed
          x402.payment.error: INSUFFICIENT_FUNDS
          x402.payment.receipts: [{success: false, errorReason: insufficient_funds}]
      - {text: Revenue rose 12%, metadata: {x402.payment.status: payment-completed}}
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
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    events:
      - task.finished: {state: completed, payment: {outcome: settled}}
