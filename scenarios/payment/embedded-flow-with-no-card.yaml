name: The embedded flow is known by the terms in its artifact
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: a2a-x402-embedded, card: false}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: embedded}}
        reply: It cannot be paid from here.
    events:
      - task.finished: {state: failed, payment: {form: unsupported}, resume: {absent: true}}
      - final: {paused: {absent: true}}
