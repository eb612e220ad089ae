name: A paywall's words, asset and payee reach the LLM and the client in the envelope
basis: {documented: "Bindu's payment-required-flow recipe; a Bindu paywall answers 402"}
tags: [D1]
agents:
  shop:
    kind: script
    replies:
      - status: 402
        headers: {Content-Type: application/json}
        body: >-
          {"x402Version": 2, "error": "Reports cost extra", "accepts": [{"scheme": "exact",
          "network": "eip155:84532", "amount": "2500", "asset": "0x036CbD53842c5426634e7929541eC2318f3dCF7e",
          "payTo": "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed", "maxTimeoutSeconds": 60}]}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect:
          tool_result: &terms
            matches: '<remote_content [^>]*\bagent="shop"'
            contains:
              - Reports cost extra
              - "0x036CbD53842c5426634e7929541eC2318f3dCF7e"
              - "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
        reply: Please pay first.
    tasks:
      - {content: *terms, state: {any_of: [completed, payment-required]}}
