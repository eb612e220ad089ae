name: A pause still waits if its payment could not be sent
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
services:
  hydra: {kind: hydra, faults: {token: 503}}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
agents:
  shop: {kind: payment, form: state, catalog: false}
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
      agents:
        - {name: shop, endpoint: "${agents.shop.url}", auth: {type: did_signed}, skills: [{id: say}]}
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: I could not reach the shop.
    events:
      - task.finished: {state: failed, payment: {outcome: not-sent}}
      - final: {paused: [{agent: shop, state: payment-required}]}
    received:
      shop: {count: 0}
