name: A real paywall's price and payee reach the LLM, and the call is not repeated
basis: {documented: "openapi.yaml, A2A protocol pass-through"}
tags: [D1]
agents:
  echo: {kind: replay, fixture: bindu-paywall, skill: echo, live_origin: false}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_echo, with: {input: hello}}
      - expect: {tool_result: {contains: ["10000", "0x1111111111111111111111111111111111111111"]}}
        reply: It wants a payment.
    never:
      - task.finished: {state: failed}
    received:
      echo: {count: 1}
    polls: {echo: 0}
    cancels: {echo: 0}
