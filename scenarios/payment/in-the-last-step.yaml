name: A demand in the plan's last step still reaches the client
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state and PlanPreferences.max_steps"}
tags: [D5]
agents:
  shop: {kind: payment, form: state, prompt: Pay at the till, prompt_in: artifact}
steps:
  - plan: {question: Get the report, preferences: {max_steps: 1}}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
    tasks:
      - {content: {contains: Pay at the till}, state: {any_of: [completed, payment-required]}}
    events:
      - final: {stop_reason: tool-calls}
    cancels: {shop: 0}
