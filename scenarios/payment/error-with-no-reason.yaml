name: A payment that is answered with an error which says nothing of it is unknown
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop:
    kind: script
    replies:
      - {status: 402, body: '{"x402Version":1,"accepts":[]}'}
      - {status: 400, body: Something went wrong}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: {x402Version: 1, payload: {signature: "0x0123456789"}}}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Done.
    events:
      - task.finished: {state: failed, payment: {outcome: unknown}}
