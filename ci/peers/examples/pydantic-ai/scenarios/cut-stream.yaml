name: A reply that is cut off fails the task
steps:
  - send: Plan a trip to Rome
    llm: [reply: {text: Stay at, then: close}]
    task: {state: failed}
