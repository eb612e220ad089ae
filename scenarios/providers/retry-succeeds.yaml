name: A 429 and a 503 are tried again, and the client sees only the answer
basis: {policy: "Bindu's gateway makes three attempts at a provider that is busy"}
requires: [bindu-details]
steps:
  - plan: {question: Hello}
    llm:
      - reply: {status: 429, retry_after: 0}
      - reply: {status: 503, retry_after: 0}
      - expect: {user: Hello}
        reply: Hi
    answer: Hi
