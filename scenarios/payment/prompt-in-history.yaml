name: A payment prompt in the task's history reaches the LLM and the client
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state; Bindu agents put it there"}
tags: [D1]
agents:
  shop:
    kind: payment
    form: state
    prompt: &prompt Pay at https://pay.example.com/s/2
    prompt_in: history
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: *prompt}}
        reply: Please pay first.
    events:
      - task.artifact: {content: {contains: *prompt}}
