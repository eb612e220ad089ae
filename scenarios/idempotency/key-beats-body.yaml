name: Under a used key the body is not compared, and the repeat keeps its own session_id
basis: {policy: "Bindu's gateway does this: the header alone names the request"}
requires: [duplicates]
steps:
  - plan: {question: One, session_id: first}
    headers: &key {Idempotency-Key: "order-${run}"}
    llm: [{reply: Hi.}]

  - plan: {question: Two, session_id: second}
    headers: *key
    events:
      - session: {external_session_id: second, created: false}
      - duplicate
