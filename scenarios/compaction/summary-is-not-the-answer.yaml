name: The summary is no part of the answer, and uses up no step
basis: {documented: "openapi.yaml, SSEEvent_TextDelta and PlanPreferences.max_steps"}
steps:
  - plan: {question: "Where were we?", preferences: {max_steps: 1}}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: {text: A trip., usage: {prompt: 50000, completion: 400}}
      - reply: {text: Here., usage: {prompt: 70, completion: 2}}
    answer: Here.
    events:
      - final: {stop_reason: stop, usage: {inputTokens: {any_of: [70, 50070]}}}
