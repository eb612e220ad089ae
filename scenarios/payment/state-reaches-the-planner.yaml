name: The planner is told which state a task waits in
basis: {documented: "openapi.yaml, A2A protocol pass-through: task states flow through to the planner"}
agents:
  shop: {kind: script, replies: [{state: payment-required, message: See the till}]}
  port: {kind: script, replies: [{state: input-required, message: "Which harbour?"}]}
  bank: {kind: script, replies: [{state: auth-required, message: See the porter}]}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {matches: (?i)payment.required}}
        reply: Please pay first.
  - plan: {question: Get the tides}
    llm:
      - reply: {call: call_port_say, with: {input: tides}}
      - expect: {tool_result: {matches: (?i)input.required, lacks: payment-required}}
        reply: Which harbour?
  - plan: {question: Get the balance}
    llm:
      - reply: {call: call_bank_say, with: {input: balance}}
      - expect: {tool_result: {matches: (?i)auth\w*.required, lacks: payment-required}}
        reply: Please sign in.
