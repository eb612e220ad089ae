name: The weather reaches the model, and the answer streams
services:
  weather: {results: {forecast: Rain all week}}
steps:
  - send: Plan a trip to Rome
    llm:
      - reply: {call: forecast, with: {city: Rome}}
      - expect: {tool_result: {contains: Rain all week}}
        reply: {text: [Bring, wait_for: delta, " an umbrella."]}
    requests:
      weather: {includes: [{tool: forecast, arguments: {city: Rome}}]}
    events: [delta, delta, done]
    answer: Bring an umbrella.
