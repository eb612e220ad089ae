name: A pause has its own state in the frames and in the envelope
basis: {policy: "docs/gateway/payments.md"}
requires: [pause]
agents:
  shop: {kind: payment, form: state, prompt: Pay up}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {calls: [{call: call_shop_say, with: {input: Q3}, id: tc1}]}
      - expect: {tool_result: {matches: '^<remote_content [^>]*state="payment-required"'}}
        reply: Please pay first.
    events:
      - task.finished:
          state: payment-required
          payment: {form: state, prompt: Pay up}
          resume: {absent: false}
      - final:
          paused: [{task_id: tc1, agent: shop, state: payment-required}]
