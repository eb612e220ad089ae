name: The deadline ends a child and cancels its task
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
agents:
  slow: {kind: script, replies: [{state: working}]}
steps:
  - plan: {question: Go, preferences: {timeout_ms: 1000}}
    llm:
      - reply: {call: delegate, with: {instructions: Ask slow}}
      - reply: {call: call_slow_say, with: {input: go}}
    cancels: {slow: 1}
    events:
      - task.finished: {agent: slow, state: failed}
      - task.finished: {agent: delegate, state: failed}
      - error
