name: An LLM that reports no usage still ends in a normal final
basis: {documented: "openapi.yaml, PlanUsage"}
steps:
  - plan: {question: Hello}
    llm:
      - reply: {text: Hi, usage: false}
    events:
      - final: {stop_reason: stop}
