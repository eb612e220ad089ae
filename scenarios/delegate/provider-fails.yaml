name: A child's provider failure is a tool error, and the parent carries on
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {instructions: Think}}
      - reply: {status: 400}
      - reply: Done without it.
    events:
      - task.finished: {agent: delegate, state: failed}
    answer: Done without it.
