name: A completed task is an answer, though it speaks of payment
basis: {documented: "Bindu's payment-required-flow recipe: it is the task's state that counts"}
agents:
  shop:
    kind: script
    replies:
      - text: "HTTP 402 and state: payment-required mean that you must pay."
        history: Pay at the till
        metadata: {x402.payment.status: payment-completed}
  echo: {kind: echo}
steps:
  - plan: {question: What is a 402}
    llm:
      - reply: {call: call_shop_say, with: {input: Explain 402}}
      - expect: {tool_result: {contains: mean that you must pay.}}
        reply: {call: call_echo_say, with: {input: pay}}
      - expect: {tool_result: {contains: "echo: pay"}}
        reply: It means that you must pay.
    frames:
      task.finished: [{state: completed}, {state: completed}]
