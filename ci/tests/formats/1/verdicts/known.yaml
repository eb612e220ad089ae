name: A known failure
steps:
  - plan: {question: Hello}
    llm: [{reply: Hi}]
    answer: Bye
