name: The summary is no part of the answer, its usage or the step count
basis: {documented: "openapi.yaml, SSEEvent_TextDelta and PlanUsage"}
steps:
  - plan: {question: "Where were we?", preferences: {max_steps: 1}}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - reply: {text: A trip., usage: {prompt: 50000, completion: 400}}
      - reply: {text: Here., usage: {prompt: 70, completion: 2}}
    answer: Here.
    events:
      - final: {usage: {inputTokens: 70, outputTokens: 2}}
