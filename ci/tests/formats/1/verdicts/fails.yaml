name: A scenario that fails
steps:
  - plan: {question: Hello}
    llm: [{reply: Hi}]
    answer: Bye
