name: input-required with x402 metadata is a payment, and its terms reach the client untouched
basis: {spec: "a2a-x402 v0.2 sections 4.2 and 5.3"}
requires: [pause]
agents:
  shop:
    kind: script
    replies:
      - state: input-required
        message: This has a fee.
        metadata:
          x402.payment.status: payment-required
          x402.payment.required: &terms
            x402Version: 1
            accepts:
              - {scheme: exact, network: base-sepolia, maxAmountRequired: "2500", extra: {rate: 0.7}}
            unheard_of: [true, null]
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: [This has a fee., "2500", base-sepolia]}}
        reply: Please pay first.
    events:
      - task.finished:
          state: payment-required
          payment: {form: a2a-x402, required: {equals: *terms}}
