name: An empty key is no key, so it does not make two bodies one request
basis: {policy: "Bindu's gateway does this; a client with an unset variable sends one"}
steps:
  - plan: {question: "One ${run}"}
    headers: &empty {Idempotency-Key: ""}
    llm: [{reply: First.}]

  - plan: {question: "Two ${run}"}
    headers: *empty
    llm: [{reply: Second.}]
    answer: Second.
