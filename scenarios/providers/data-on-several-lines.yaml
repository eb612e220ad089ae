name: A chunk may be spread over several data lines
basis: {spec: "WHATWG HTML 9.2.6"}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"choices": [{
            data:   "index": 0,
            : a comment inside the event
            data:"delta": {"content": "Hello"}
            data: }]}

            data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

            data: [DONE]

    answer: Hello
    events:
      - final: {stop_reason: stop}
