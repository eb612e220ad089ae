name: The LLM is told which skill paused, since its first call to the agent pays
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: http-402, result: Revenue rose 12%}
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
      - expect: {system: {matches: 'agent="shop" skill="say"'}}
        reply: Shall I go on?
