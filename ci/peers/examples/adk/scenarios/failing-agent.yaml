name: The model is told why the hotel agent failed
agents:
  hotels: {replies: [{state: failed, message: No rooms are left}]}
steps:
  - send: Plan a trip to Rome
    llm:
      - reply: {call: hotels, with: {request: A hotel in Rome}}
      - expect: {tool_result: {contains: No rooms are left}}
        reply: Rome is full.
    answer: Rome is full.
