name: A payment continues the task that was in state payment-required
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: state, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture:
      paused: events.task.finished.resume
      task: received.shop.0.message.taskId

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    received:
      shop: [{message: {taskId: "${task}"}, payment: {equals: "${payment}"}}]
    events:
      - task.finished: {state: completed}
      - final: {paused: {absent: true}}
