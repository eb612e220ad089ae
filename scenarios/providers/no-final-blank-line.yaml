name: A last chunk that lacks only its blank line is read
basis: {policy: "The chunk is whole JSON and has a finish reason, so nothing was lost"}
requires: [tolerant-llm]
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |-
            data: {"choices":[{"index":0,"delta":{"content":"Hel"}}]}

            data: {"choices":[{"index":0,"delta":{"content":"lo"},"finish_reason":"stop"}]}
    answer: Hello
    events:
      - final: {stop_reason: stop}
