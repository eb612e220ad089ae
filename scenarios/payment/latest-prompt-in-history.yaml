name: Of an agent's several messages in a task's history, the last is its prompt
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state; Bindu agents put the prompt there"}
tags: [D1]
agents:
  shop:
    kind: script
    replies:
      - state: input-required
        task:
          history:
            - kind: message
              role: agent
              message_id: 00000000-0000-4000-8000-000000000001
              task_id: &task 00000000-0000-4000-8000-000000000003
              context_id: &context 00000000-0000-4000-8000-000000000004
              parts: [{kind: text, text: Looking it up}]
            - kind: message
              role: agent
              message_id: 00000000-0000-4000-8000-000000000002
              task_id: *task
              context_id: *context
              parts:
                - {kind: text, text: It costs 0.25 USDC.}
                - {kind: data, data: {paymentRequired: {payTo: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"}}}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: [It costs 0.25 USDC., "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"]}}
        reply: Please pay first.
