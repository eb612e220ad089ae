name: A provider that refuses OpenRouter's extensions does not get them again in that plan
basis: {policy: "docs/gateway/planner.md, Providers"}
requires: [any-provider]
env: {OPENROUTER_FALLBACK_MODELS: "acme/second, acme/third"}
provider: {like: openai, allowed_refusals: 1}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - expect: {body: {model: assay/mock, stream_options: {include_usage: true}}}
        reply: {call: call_echo_say, with: {input: hello}}
      - reply: Said.
    answer: Said.
