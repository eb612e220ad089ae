name: Terms in the metadata of an A2A 1.0 task that waits for input are a demand, and can be paid
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-1.0]
agents:
  shop:
    kind: payment
    dialect: "1.0"
    form: state
    prompt: Pay at https://pay.example.com/s/7
    prompt_in: history
    result: Revenue rose 12%
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: "Pay at https://pay.example.com/s/7"}}
        reply: Please pay first.
    events:
      - task.finished: {state: payment-required}
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    events:
      - task.finished: {state: completed, payment: {outcome: settled}}
