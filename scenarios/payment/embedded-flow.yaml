name: A demand in a2a-x402's embedded flow is reported as one that cannot be paid
basis: {policy: "docs/gateway/payments.md"}
requires: [resume, a2a-0.3]
agents:
  shop: {kind: payment, dialect: "0.3", form: a2a-x402-embedded}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: embedded}}
        reply: It cannot be paid from here.
    events:
      - task.finished: {state: failed, payment: {form: unsupported}, resume: {absent: true}}
      - final: {paused: {absent: true}}
