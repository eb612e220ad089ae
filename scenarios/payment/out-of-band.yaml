name: With no payment, a resume only continues the task
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: state, out_of_band: true, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture:
      paused: events.task.finished.resume
      task: received.shop.0.message.taskId

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    received:
      shop: [{message: {taskId: "${task}", lacks: payment-submitted}}]
