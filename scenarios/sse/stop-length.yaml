name: An answer cut at the model's limit ends with stop_reason length
basis: {documented: "openapi.yaml, SSEEvent_Final"}
steps:
  - plan: {question: Write a novel}
    llm:
      - reply: {text: It was a dark and, finish: length}
    answer: It was a dark and
    events:
      - final: {stop_reason: length}
