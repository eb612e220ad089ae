name: A payment prompt's signature is checked, so that a forged one is never called verified
basis: {documented: "Bindu's payment-required-flow recipe: the user is told whether it was verified"}
agents:
  shop:
    kind: script
    replies: &demand [{state: payment-required, text: Pay at https://pay.example.com/s/9}]
    signs: true
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.shop.did}"}}
  forger:
    kind: script
    replies: *demand
    signs: tampered
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.forger.did}"}}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: ['verified="yes"', https://pay.example.com/s/9]}}
        reply: Please pay first.
    events:
      - task.finished: {signatures: {ok: true, signed: 1, verified: 1}}

  - plan: {question: Get the other report}
    llm:
      - reply: {call: call_forger_say, with: {input: Q3}}
      - expect: {tool_result: {contains: 'verified="no"'}}
        reply: Do not pay.
    events:
      - task.finished: {signatures: {ok: false, signed: 1, verified: 0}}
