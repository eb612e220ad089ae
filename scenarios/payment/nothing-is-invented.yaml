name: The gateway attaches no payment of its own, before a demand or after it
basis: {documented: "Bindu's payment-required-flow recipe: the planner cannot pay"}
agents:
  shop: {kind: payment, form: state}
  wall: {kind: payment, form: http-402}
steps:
  - &state
    plan: {question: Get the report, session_id: "order-${run}"}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    received:
      shop: &unpaid
        - headers: {x-payment: {absent: true}, payment-signature: {absent: true}}
          message: {lacks: payment-submitted}
  - *state
  - &paywall
    plan: {question: Get the other report, session_id: "order-${run}"}
    llm:
      - reply: {call: call_wall_say, with: {input: Q3}}
      - reply: Please pay first.
    received: {wall: *unpaid}
    polls: {wall: 0}
    cancels: {wall: 0}
  - *paywall
