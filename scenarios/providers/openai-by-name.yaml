name: A model that is not named as OpenRouter's is sent none of its extensions
basis: {policy: "docs/gateway/planner.md, Providers"}
requires: [any-provider]
files:
  agents/planner.md: |
    ---
    model: gpt-4o
    steps: 10
    ---
    You plan.
config:
  provider: {openrouter: {fallbackModels: [gpt-4o-mini]}}
provider: {like: openai}
steps:
  - plan: {question: Hello}
    llm:
      - expect: {body: {model: gpt-4o}}
        reply: {status: 503}
      - expect: {body: {model: gpt-4o-mini}}
        reply: Hi
    answer: Hi
