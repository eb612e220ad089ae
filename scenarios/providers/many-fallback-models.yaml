name: OpenRouter is given three models at a time, until one answers
basis: {policy: "docs/gateway/planner.md, Providers"}
requires: [any-provider]
env: {OPENROUTER_FALLBACK_MODELS: "acme/2, acme/3, acme/4, acme/5"}
provider: {like: openrouter}
steps:
  - plan: {question: Hello}
    llm:
      - expect: {body: {model: assay/mock, models: [assay/mock, acme/2, acme/3]}}
        reply: {status: 502}
      - expect: {body: {model: acme/4, models: [acme/4, acme/5]}}
        reply: {status: 429, retry_after: 0}
      - expect: {body: {model: assay/mock}}
        reply: Hi
    answer: Hi
