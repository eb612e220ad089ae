name: A task that waits for payment is not reported as failed
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state"}
agents:
  shop: {kind: payment, form: state}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    events:
      - task.finished: {state: {any_of: [completed, payment-required]}, error: {absent: true}}
      - final
