name: A plan with no text and no call is an error
basis: {policy: "An empty answer must not pass for a success"}
requires: [tolerant-llm]
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {text: ""}
    events: [error]
  - plan: {question: Say hello again}
    llm:
      - reply: {text: "\n"}
    events: [error]
