name: A task that waits with an artifact gives the planner its state and its prompt as well
basis: {documented: "openapi.yaml, A2A protocol pass-through and SSEEvent_TaskFinished.state"}
tags: [D1]
agents:
  shop:
    kind: script
    replies:
      - {state: payment-required, text: Page one is free, message: &prompt Pay at https://pay.example.com/s/5}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: *prompt, matches: (?i)payment.required}}
        reply: Please pay first.
    events:
      - task.artifact: {content: {contains: *prompt}}
