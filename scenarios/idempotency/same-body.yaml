name: With no key, the same bytes are a repeat and one more space is not
basis: {policy: "Bindu's gateway takes the hash of the body as the key"}
requires: [duplicates]
steps:
  - request: {body: '{"question":"Roll ${run}"}'}
    headers: &none {Idempotency-Key: null}
    llm: [{reply: Four.}]

  - request: {body: '{"question":"Roll ${run}"}'}
    headers: *none
    events:
      - duplicate: {in_flight: false}

  - request: {body: '{"question": "Roll ${run}"}'}
    headers: *none
    llm: [{reply: Six.}]
    answer: Six.
