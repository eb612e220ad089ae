name: A call that is under way when another pauses still finishes
basis: {policy: "docs/gateway/payments.md"}
requires: [pause]
agents:
  shop: {kind: payment, form: state}
  slow:
    kind: script
    replies:
      - {state: working, wait_for: {task.finished: {agent: shop}}}
      - Slow answer
steps:
  - plan: {question: Ask both}
    llm:
      - reply:
          - {call: call_slow_say, with: {input: go}}
          - {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: [Slow answer, payment-required]}}
        reply: Please pay first.
    cancels: {slow: 0}
