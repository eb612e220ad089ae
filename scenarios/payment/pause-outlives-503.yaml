name: A pause still waits after a resume with no payment meets a 503
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop:
    kind: script
    replies:
      - {state: payment-required, message: Pay at the till}
      - {status: 503, body: Busy}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: The shop is busy.
    events:
      - task.finished: {state: failed}
      - final: {paused: [{agent: shop, state: payment-required}]}
