name: A plan runs to its end while another waits, and their text does not mix
basis: {documented: "openapi.yaml: each request is independent"}
steps:
  - plan: {question: Slow one}
    llm:
      - reply: {text: [Slow, {wait_for: meanwhile}, " answer"]}
    meanwhile:
      - plan: {question: Quick one}
        llm:
          - expect: {request: {lacks: Slow one}}
            reply: Quick answer
        answer: Quick answer
    answer: Slow answer
