name: A payment prompt in status.message reaches the LLM and the client verbatim
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state"}
tags: [D1]
agents:
  shop:
    kind: payment
    form: state
    prompt: &prompt Pay 0.01 USDC at https://pay.example.com/s/1?a=b&c=d
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: *prompt}}
        reply: Please pay first.
    events:
      - task.artifact: {content: {contains: *prompt}}
