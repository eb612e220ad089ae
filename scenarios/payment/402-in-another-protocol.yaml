name: A 402 that asks for another protocol than x402 is reported as one that cannot be paid
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop:
    kind: script
    replies:
      - {status: 402, body: "", headers: {WWW-Authenticate: 'L402 macaroon="AGIAJEemVQ", invoice="lnbc1"'}}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: L402}}
        reply: It cannot be paid from here.
    events:
      - task.finished: {state: failed, payment: {form: unsupported}, resume: {absent: true}}
      - final: {paused: {absent: true}}
