name: A payment prompt that a poll finds is the latest one, and is no failure
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state"}
tags: [D1]
agents:
  shop:
    kind: script
    replies:
      - {state: working, message: Looking it up}
      - {state: payment-required, history: Looking it up, message: &prompt Pay at https://pay.example.com/s/6}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: *prompt, matches: (?i)payment.required}}
        reply: Please pay first.
    tasks:
      - {content: {contains: *prompt}, state: {any_of: [completed, payment-required]}, error: {absent: true}}
    received: {shop: {count: 1}}
