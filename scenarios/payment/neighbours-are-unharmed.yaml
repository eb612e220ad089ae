name: Results from before a demand and from beside it still reach the LLM and the client
basis: {documented: "openapi.yaml, Mental model: results feed back into the LLM"}
agents:
  echo: {kind: echo}
  slow: {kind: script, replies: [{state: working}, Slow answer]}
  shop: {kind: payment, form: state, prompt: Pay at the till, prompt_in: artifact}
steps:
  - plan: {question: Ask them all}
    llm:
      - reply: {call: call_echo_say, with: {input: first}}
      - reply:
          - {call: call_slow_say, with: {input: go}}
          - {call: call_shop_say, with: {input: Q3}}
      - expect:
          messages: {contains: "echo: first"}
          tool_calls:
            includes:
              - {call: call_slow_say, result: {contains: Slow answer, lacks: [Pay at the till, payment-required]}}
              - {call: call_shop_say, result: {contains: Pay at the till}}
        reply: Please pay first.
    frames:
      task.finished:
        count: 3
        includes: [{agent: echo, state: completed}, {agent: slow, state: completed}, {agent: shop}]
    cancels: {slow: 0, shop: 0}
    polls: {shop: 0}
