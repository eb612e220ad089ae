name: With no fallback models the request names one model
basis: {policy: "Bindu's gateway leaves falling back to OpenRouter, in this form"}
requires: [bindu-details]
steps:
  - plan: {question: Hello}
    llm:
      - expect:
          body: {models: {absent: true}, route: {absent: true}}
        reply: Hi
