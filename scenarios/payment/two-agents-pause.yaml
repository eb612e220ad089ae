name: Two agents that pause in one step are both listed
basis: {policy: "docs/gateway/payments.md"}
requires: [pause]
agents:
  shop: {kind: payment, form: http-402}
  port: {kind: script, replies: [{state: auth-required, message: Sign in first}]}
steps:
  - plan: {question: Ask both}
    llm:
      - reply:
          - {call: call_shop_say, with: {input: Q3}}
          - {call: call_port_say, with: {input: tides}}
      - reply: Please pay and sign in.
    events:
      - final:
          paused:
            count: 2
            includes: [{agent: shop, state: payment-required}, {agent: port, state: auth-required}]
