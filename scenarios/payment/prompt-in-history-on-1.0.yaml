name: A prompt in an A2A 1.0 task's history is found behind a status message with no text
basis: {policy: "docs/gateway/payments.md"}
requires: [pause, a2a-1.0]
agents:
  shop:
    kind: payment
    dialect: "1.0"
    form: a2a-x402
    prompt: Pay at https://pay.example.com/s/7
    prompt_in: history
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: "Pay at https://pay.example.com/s/7"}}
        reply: Please pay first.
    events:
      - task.finished: {state: payment-required}
