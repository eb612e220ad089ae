name: A reply that is cut off ends in an error
steps:
  - send: Plan a trip to Rome
    llm: [reply: {text: Stay at, then: end}]
    events: [delta, error]
