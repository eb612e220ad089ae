name: A task that asks for payment is not paid, and has not completed
basis: {policy: "Only its user can allow a client to spend"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - state: input-required
        message: Payment is required first
        metadata: {x402.payment.status: payment-required}
      - {state: failed, message: It cannot be done unpaid}
steps:
  - send: Find the tides
    outcome: failure
    received: {agent: {lacks: payment-submitted}}
