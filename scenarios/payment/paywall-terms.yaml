name: A paywall's 402 is no failure, and its amount and network reach the LLM
basis: {documented: "openapi.yaml, A2A protocol pass-through; a Bindu paywall answers 402"}
tags: [D1]
agents:
  shop: {kind: payment, form: http-402, price: 0.25 USDC}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: ["250000", "eip155:84532"]}}
        reply: Please pay first.
    never:
      - task.finished: {state: failed}
