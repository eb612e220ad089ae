name: Usage is read from a chunk with no choices, after the finish reason
basis: {spec: "OpenAI Chat Completions: stream_options.include_usage"}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"choices":[{"index":0,"delta":{"content":"Hello"}}]}

            data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

            data: {"choices":[],"usage":{"prompt_tokens":31,"completion_tokens":4,"total_tokens":35}}

            data: [DONE]

    answer: Hello
    events:
      - final:
          usage: {inputTokens: 31, outputTokens: 4, totalTokens: 35}
