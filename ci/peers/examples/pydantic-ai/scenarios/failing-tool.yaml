name: The model is told why the tool failed
steps:
  - send: Plan a trip to Atlantis
    llm:
      - reply: {call: forecast, with: {city: Atlantis}}
      - expect: {tool_result: {contains: There is no forecast for Atlantis}}
        reply: Try another city.
    answer: Try another city.
