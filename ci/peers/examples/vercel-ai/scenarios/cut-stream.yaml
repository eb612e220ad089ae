name: A reply that is cut off fails the command
steps:
  - send: Plan a trip to Rome
    llm: [reply: {text: Stay at, then: end}]
    exit: 1
    log: {contains: The answer is not complete}
