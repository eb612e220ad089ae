name: Once the user has paid, the same question reaches the agent again, and the same task may complete
basis: {documented: "Bindu's payment-required-flow recipe: the same task id may come back completed"}
agents:
  shop:
    kind: script
    replies:
      - {state: payment-required, text: Pay at the till, task: &same {id: 3f0c1d52-6f0e-4b7a-9c3d-2a1b4c5d6e7f}}
      - {text: Revenue rose 12%, task: *same}
  echo: {kind: echo}
steps:
  - plan: {question: Get the report, session_id: "order-${run}"}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.

  - plan:
      question: Get the report
      session_id: "order-${run}"
      history:
        - {role: user, parts: [{type: text, text: Get the report}]}
        - {role: assistant, parts: [{type: text, text: "shop: payment-required. Please pay first."}]}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Revenue rose 12%, lacks: [Pay at the till, payment-required]}}
        reply: {call: call_echo_say, with: {input: up}}
      - expect: {tool_result: {contains: "echo: up"}}
        reply: Revenue is up.
    frames:
      task.finished: [{state: completed}, {state: completed}]
    received:
      shop: [{text: Q3}]
