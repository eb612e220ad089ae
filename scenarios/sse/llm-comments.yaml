name: Comment lines in the LLM's stream are neither text nor an error
basis: {spec: "WHATWG HTML 9.2.6; OpenRouter sends them to keep a connection open"}
steps:
  - plan: {question: Ping}
    llm:
      - reply:
          text: [po, ng]
          comments: true
          dialect: openrouter
    answer: pong
