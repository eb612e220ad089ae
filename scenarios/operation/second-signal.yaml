name: A second signal ends open streams with an error
basis: {policy: An operator who insists need not wait}
requires: [operation]
steps:
  - plan: {question: Count}
    llm:
      - reply: {text: [One, {wait_for: meanwhile}], then: hang}
        abandoned: true
    meanwhile:
      - signal: TERM
        log: {contains: draining}
      - signal: INT
    events: [text.delta, error]
