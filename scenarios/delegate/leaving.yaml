name: When the client leaves, a child's task is cancelled and the LLM is not asked again
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
agents:
  slow: {kind: script, replies: [{state: working}]}
steps:
  - plan: {question: Go}
    leave_after: {polled: slow}
    llm:
      - reply: {call: delegate, with: {instructions: Ask slow}}
      - reply: {call: call_slow_say, with: {input: go}}
    cancels: {slow: 1}
