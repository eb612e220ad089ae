name: A scenario that passes
steps:
  - plan: {question: Hello}
    llm: [{reply: Hi}]
    answer: Hi
