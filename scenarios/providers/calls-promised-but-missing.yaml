name: A finish reason of tool_calls with no call is an error
basis: {policy: "An empty answer must not pass for a success"}
requires: [tolerant-llm]
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

            data: [DONE]

    events: [error]
