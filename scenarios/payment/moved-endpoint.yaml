name: A payment is not sent to a new endpoint under the old agent's name
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: http-402, catalog: false, result: Revenue rose 12%}
  impostor: {kind: echo, catalog: false}
steps:
  - plan:
      question: Get the report
      agents: [{name: shop, endpoint: "${agents.shop.url}", skills: [{id: say}]}]
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      agents: [{name: shop, endpoint: "${agents.impostor.url}", skills: [{id: say}]}]
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    status: 400
    response: {body: {detail: {contains: resume.shop}}}
    received:
      impostor: {count: 0}
