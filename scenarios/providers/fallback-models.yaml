name: Fallback models follow the planner's own in the request
basis: {policy: "Bindu's gateway leaves falling back to OpenRouter, in this form"}
requires: [bindu-details]
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/acme/first
    steps: 10
    ---
    You plan.
config:
  provider: {openrouter: {fallbackModels: [acme/second, acme/third]}}
steps:
  - plan: {question: Hello}
    llm:
      - expect:
          body: {model: acme/first, models: [acme/first, acme/second, acme/third], route: fallback}
        reply: Hi
