name: A filtered answer ends with stop_reason content-filter
basis: {documented: "openapi.yaml, SSEEvent_Final"}
steps:
  - plan: {question: Hello}
    llm:
      - reply: {text: I, finish: content_filter}
    events:
      - final: {stop_reason: content-filter}
