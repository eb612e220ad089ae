name: Deltas that arrive together with the finish chunk all reach the client
basis: {documented: "openapi.yaml, SSEEvent_TextDelta: the deltas join to the answer"}
tags: [D5]
steps:
  - plan: {question: Spell it}
    llm:
      # A raw body goes out in one write, whatever pacing the profile asks for.
      - reply:
          raw: |+
            data: {"id":"c","choices":[{"index":0,"delta":{"role":"assistant","content":"a"}}]}

            data: {"id":"c","choices":[{"index":0,"delta":{"content":"b"}}]}

            data: {"id":"c","choices":[{"index":0,"delta":{"content":"c"}}]}

            data: {"id":"c","choices":[{"index":0,"delta":{"content":"d"}}]}

            data: {"id":"c","choices":[{"index":0,"delta":{"content":"e"}}]}

            data: {"id":"c","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

            data: [DONE]

    answer: abcde
