name: A blank prior_summary adds no turn
basis: {policy: "Some providers refuse a message with no text"}
requires: [bindu-details]
steps:
  - plan: {question: Hello, history: [], prior_summary: "  \n"}
    llm:
      - expect: {messages: {count: 1}}
        reply: Hi
