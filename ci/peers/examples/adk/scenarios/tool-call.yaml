name: The hotel's answer and the weather reach the model
agents:
  hotels: {replies: [Hotel Roma]}
steps:
  - send: Plan a trip to Rome
    llm:
      - reply:
          - {call: hotels, with: {request: A hotel in Rome}}
          - {call: forecast, with: {city: Rome}}
      - expect: {tool_result: {contains: [Hotel Roma, Sunny]}}
        reply: Stay at Hotel Roma.
    received: {hotels: [text: {contains: A hotel in Rome}]}
    task: {state: completed}
    answer: Stay at Hotel Roma.
