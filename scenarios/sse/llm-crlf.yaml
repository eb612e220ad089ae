name: An LLM stream with CRLF line ends is read
basis: {spec: "WHATWG HTML 9.2.5"}
steps:
  - plan: {question: Ping}
    llm:
      - reply:
          text: [po, ng]
          crlf: true
          bytes_per_write: 7
    answer: pong
