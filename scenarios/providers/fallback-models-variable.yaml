name: OPENROUTER_FALLBACK_MODELS lists fallback models, with commas between
basis: {documented: "Bindu's .env.example, OPENROUTER_FALLBACK_MODELS"}
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/acme/first
    steps: 10
    ---
    You plan.
env: {OPENROUTER_FALLBACK_MODELS: "acme/second, acme/third"}
steps:
  - plan: {question: Hello}
    llm:
      - expect:
          body:
            model: acme/first
            models: {any_of: [[acme/first, acme/second, acme/third], [acme/second, acme/third]]}
        reply: Hi
