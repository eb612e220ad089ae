name: An a2a-x402 payment on A2A 1.0 continues the task, under that version's extensions header
basis: {spec: "a2a-x402 v0.2 section 4.3"}
requires: [resume, a2a-1.0]
agents:
  shop: {kind: payment, dialect: "1.0", form: a2a-x402, tenant: north, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    events:
      - task.finished: {state: payment-required, payment: {form: a2a-x402}}
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    received:
      shop:
        - message: {taskId: {matches: .}, metadata: {x402.payment.payload: {equals: "${payment}"}}}
          headers: {a2a-extensions: {contains: a2a-x402}}
    events:
      - task.finished: {state: completed, payment: {outcome: settled}}
