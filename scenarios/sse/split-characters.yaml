name: Characters that the LLM's writes cut in two arrive whole
basis: {spec: "WHATWG HTML 9.2.6: a stream is decoded as UTF-8"}
steps:
  - plan: {question: Greet me}
    llm:
      - reply: {text: &text "Café 東京 🚢", bytes_per_write: 1}
    answer: *text
