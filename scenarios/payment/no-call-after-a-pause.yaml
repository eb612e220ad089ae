name: After a pause no agent is called, whatever the LLM asks
basis: {policy: "docs/gateway/payments.md"}
requires: [pause]
agents:
  shop: {kind: payment, form: state}
  other: {kind: echo}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply:
          - {call: call_shop_say, with: {input: I have paid}}
          - {call: call_other_say, with: {input: Q3}}
      - reply: Please pay first.
        optional: true
    received:
      shop: {count: 1}
      other: {count: 0}
    events:
      - final: {paused: [{agent: shop}]}
