name: A call that still waits for its turn when the plan pauses is not sent
basis: {policy: "docs/gateway/payments.md"}
requires: [pause]
config:
  gateway: {limits: {maxConcurrentToolCalls: 1}}
agents:
  shop: {kind: payment, form: http-402}
  echo: {kind: echo}
steps:
  - plan: {question: Ask both}
    llm:
      - reply:
          - {call: call_shop_say, with: {input: Q3}}
          - {call: call_echo_say, with: {input: hello}}
      - reply: Please pay first.
    frames:
      task.finished: [{state: payment-required}, {state: failed}]
    received: {echo: []}
