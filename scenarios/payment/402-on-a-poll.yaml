name: A 402 on a poll is a pause, and resuming pays for the poll and sends no new message
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop:
    kind: script
    replies:
      - {state: working}
      - {status: 402, body: '{"x402Version":1,"error":"Results cost extra","accepts":[]}'}
      - Revenue rose 12%
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    cancels: {shop: 0}
    events:
      - task.finished: {state: payment-required, payment: {prompt: Results cost extra}}
    capture: {paused: events.task.finished.resume}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: {x402Version: 1, payload: {signature: "0x0123456789"}}}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%}}
        reply: Revenue is up.
    received:
      shop: {count: 0}
    requests:
      shop: {includes: [{rpc: tasks/get, headers: {x-payment: {matches: .}}}]}
