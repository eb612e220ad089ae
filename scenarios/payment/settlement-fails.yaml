name: A 402 whose receipt says that settlement failed is reported with its reason, and not paid again
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop:
    kind: script
    replies:
      - status: 402
        body: "{}"
        headers:
          # {"x402Version":2,"accepts":[]}
          PAYMENT-REQUIRED: &terms eyJ4NDAyVmVyc2lvbiI6MiwiYWNjZXB0cyI6W119
      - status: 402
        body: "{}"
        headers:
          PAYMENT-REQUIRED: *terms
          # {"success":false,"errorReason":"insufficient_funds"}
          PAYMENT-RESPONSE: eyJzdWNjZXNzIjpmYWxzZSwiZXJyb3JSZWFzb24iOiJpbnN1ZmZpY2llbnRfZnVuZHMifQ==
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: {x402Version: 2, payload: {signature: "0x0123456789"}}}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: The wallet is empty.
    received:
      shop: {count: 1}
    events:
      - task.finished: {state: failed, error: {contains: insufficient_funds}, payment: {outcome: refused}}
