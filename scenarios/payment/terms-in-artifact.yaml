name: Every part of a demand reaches the LLM and the client, with its figures exact
basis: {documented: "Bindu's payment-required-flow recipe: text parts, and a paymentRequired block"}
agents:
  shop:
    kind: script
    replies:
      - state: payment-required
        parts:
          - {kind: text, text: "The \"Q3\" report costs $0.010  (<1 €).\n\nIt isn't refundable."}
          - kind: data
            data:
              paymentRequired:
                scheme: exact
                amount: "10000000000000000001"
                asset: "0x036CbD53842c5426634e7929541eC2318f3dCF7e"
                payTo: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
          - {kind: text, text: "Pay at https://pay.example.com/s/8?token=a%2Fb&sig=0xC0FFEE#top"}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect:
          tool_result: &whole
            contains:
              - "The \"Q3\" report costs $0.010  (<1 €).\n\nIt isn't refundable."
              - exact
              - "10000000000000000001"
              - "0x036CbD53842c5426634e7929541eC2318f3dCF7e"
              - "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
              - "https://pay.example.com/s/8?token=a%2Fb&sig=0xC0FFEE#top"
        reply: Please pay first.
    events:
      - task.artifact: {content: *whole}
