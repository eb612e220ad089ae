name: final.usage adds up every step
basis: {documented: "openapi.yaml, PlanUsage"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          call: call_echo_say
          with: {input: hello}
          usage: {prompt: 100, completion: 20, cached: 3}
      - reply: {text: Done., usage: {prompt: 200, completion: 7, cached: 90}}
    events:
      - final:
          usage: {inputTokens: 300, outputTokens: 27, totalTokens: 327, cachedInputTokens: 93}
