name: A scenario that needs another feature
requires: [limits]
steps:
  - plan: {question: Hello}
    llm: [{reply: Hi}]
    answer: Hi
