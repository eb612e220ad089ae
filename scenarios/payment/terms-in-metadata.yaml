name: The x402 terms in a demand's metadata reach the LLM, in either form of demand
basis: {documented: "Bindu's payment-required-flow recipe: the scheme, amount, asset and destination"}
tags: [D1]
agents:
  shop:
    kind: script
    replies:
      - state: payment-required
        message: This has a fee.
        metadata: &metadata
          x402.payment.status: payment-required
          x402.payment.required:
            x402Version: 1
            accepts:
              - scheme: exact
                network: base-sepolia
                maxAmountRequired: "2500"
                asset: &asset "0x036CbD53842c5426634e7929541eC2318f3dCF7e"
                payTo: &payee "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
      - {state: input-required, message: This has a fee., metadata: *metadata}
steps:
  - &ask
    plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: [This has a fee., "2500", base-sepolia, *asset, *payee]}}
        reply: Please pay first.
    never:
      - task.finished: {state: failed}
  - *ask
