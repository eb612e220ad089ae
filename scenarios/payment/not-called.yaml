name: The LLM is told who waits; if it calls nobody, nothing is sent and the pause stands
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: state, result: Revenue rose 12%}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume: {shop: {from: "${paused}", payment: "${payment}"}}
    llm:
      - expect: {system: {contains: shop}}
        reply: Let us talk about something else.
    received:
      shop: {count: 0}
    events:
      - final: {paused: [{agent: shop, state: payment-required}]}
