name: A task that waits for payment is not cancelled when the plan fails or the client leaves
basis: {documented: "Bindu's payment-required-flow recipe: the task is paused until the user has paid"}
agents:
  shop: {kind: payment, form: state}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: {status: 400, message: Out of credit}
    events: [error]
    cancels: {shop: 0}

  - plan: {question: Get the report}
    leave_after: {llm_requests: 2}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: {then: hang}
        abandoned: true
    cancels: {shop: 0}
