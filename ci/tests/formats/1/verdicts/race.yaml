name: A known race
steps:
  - plan: {question: Hello}
    llm: [{reply: Hi}]
    answer: Bye
