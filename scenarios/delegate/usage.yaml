name: A child's tokens count in the plan's usage
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {instructions: Think}, usage: {prompt: 100, completion: 1}}
      - reply: {text: Thought., usage: {prompt: 20, completion: 2}}
      - reply: {text: Done., usage: {prompt: 3, completion: 4}}
    events:
      - final: {usage: {inputTokens: 123, outputTokens: 7}}
