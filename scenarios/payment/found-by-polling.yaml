name: Polling stops when it finds payment-required
basis: {documented: "openapi.yaml, A2A protocol pass-through"}
agents:
  shop:
    kind: script
    replies:
      - {state: submitted}
      - {state: payment-required, text: Pay at https://pay.example.com/s/4}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: https://pay.example.com/s/4}}
        reply: Please pay first.
    polls: {shop: 1}
    cancels: {shop: 0}
