name: A demand to sign in that is in status.message reaches the LLM and the client
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state"}
tags: [D1]
agents:
  bank: {kind: script, replies: [{state: auth-required, message: &prompt Sign in at https://id.example.com/a}]}
steps:
  - plan: {question: Get the balance}
    llm:
      - reply: {call: call_bank_say, with: {input: balance}}
      - expect: {tool_result: {contains: *prompt}}
        reply: Please sign in.
    events:
      - task.artifact: {content: {contains: *prompt}}
