name: A paywall is asked once
basis: {documented: "Bindu's payment-required-flow recipe"}
agents:
  shop: {kind: payment, form: http-402}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    received:
      shop: {count: 1}
