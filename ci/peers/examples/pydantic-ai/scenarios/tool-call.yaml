name: The weather of each city reaches the model
steps:
  - send: Rome or Oslo?
    llm:
      - reply:
          - {call: forecast, with: {city: Rome}}
          - {call: forecast, with: {city: Oslo}}
      - expect: {tool_results: [Sunny, Snow]}
        reply: Go to Rome.
    answer: Go to Rome.
