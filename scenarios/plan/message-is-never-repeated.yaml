name: A message whose reply was lost is not sent again, even on a reused connection
basis: {spec: "RFC 9110 section 9.2.2: a request that is not idempotent is not retried"}
agents:
  flaky:
    kind: script
    replies:
      - First answer
      - {then: close}
steps:
  - plan: {question: Ask twice}
    llm:
      - reply: {call: call_flaky_say, with: {input: one}}
      - reply: {call: call_flaky_say, with: {input: two}}
      - reply: The second failed.
    received:
      flaky: [{text: one}, {text: two}]
    frames:
      task.finished: [{state: completed}, {state: failed}]
