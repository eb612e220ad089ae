name: A pause in a child pauses the whole plan
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate, pause]
config: {sources: {mode: "on"}}
agents:
  shop: {kind: script, replies: [{state: input-required, text: "Which size?"}]}
  other: {kind: echo}
steps:
  - plan: {question: Order boots}
    llm:
      - reply: [{call: delegate, id: outer, with: {instructions: Order boots}}]
      - reply: [{call: call_shop_say, id: inner, with: {input: boots}}]
      - reply: The shop asks for a size.
      - reply:
          - {call: call_other_say, with: {input: boots}}
          - {call: delegate, id: again, with: {instructions: Try elsewhere}}
      - reply: Which size do you take?
    received: {other: {count: 0}}
    events:
      - task.finished: {task_id: again, state: failed}
      - final: {paused: [{task_id: outer/inner, agent: shop}]}
