name: The model is told why the tool failed
services:
  weather: {results: {forecast: {error: The station is down}}}
steps:
  - send: Plan a trip to Rome
    llm:
      - reply: {call: forecast, with: {city: Rome}}
      - expect: {tool_result: {contains: The station is down}}
        reply: I cannot tell the weather.
    answer: I cannot tell the weather.
