name: A demand in one plan does not hold up another plan's call to the same agent
basis: {documented: "openapi.yaml: each request is independent"}
agents:
  shop: {kind: script, replies: [{state: payment-required, text: Pay at the till}, The index is free]}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: {wait_for: meanwhile, text: Please pay first.}
    meanwhile:
      - plan: {question: Get the index}
        llm:
          - reply: {call: call_shop_say, with: {input: index}}
          - expect: {request: {contains: The index is free, lacks: Pay at the till}}
            reply: Here it is.
        frames:
          task.finished: [{state: completed}]
