name: A field that is null counts as absent
basis: {policy: "Many servers write every field of every chunk"}
requires: [tolerant-llm]
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"error":null,"usage":null,"choices":null}

            data: {"choices":[{"index":0,"delta":{"role":null,"content":"Hello","refusal":null,"tool_calls":null}}]}

            data: {"choices":[{"index":0,"delta":null,"finish_reason":"stop"}]}

            data: [DONE]

    answer: Hello
    events:
      - final: {stop_reason: stop}
