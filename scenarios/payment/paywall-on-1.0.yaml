name: An HTTP paywall before an A2A 1.0 agent pauses the plan and is paid in a header
basis: {spec: "x402 v2, HTTP transport"}
requires: [resume, a2a-1.0]
agents:
  shop: {kind: payment, dialect: "1.0", form: http-402, x402: 2, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    events:
      - task.finished: {state: payment-required, payment: {form: http-402}}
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
      shop: [{headers: {payment-signature: {matches: .}}}]
    events:
      - task.finished: {state: completed, payment: {outcome: settled}}
