name: A task that waits for payment is not polled, sent again or cancelled
basis: {documented: "Bindu's payment-required-flow recipe"}
agents:
  shop: {kind: payment, form: a2a-x402}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    received:
      shop: {count: 1}
    polls: {shop: 0}
    cancels: {shop: 0}
