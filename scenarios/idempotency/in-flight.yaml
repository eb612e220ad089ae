name: A repeat of a running plan is told so, and the plan goes on
basis: {policy: "Bindu's gateway does this, so that a client may retry"}
requires: [duplicates]
steps:
  - plan: {question: Count}
    headers: &key {Idempotency-Key: "order-${run}"}
    llm:
      - reply: {text: [One, {wait_for: meanwhile}, " two"]}
    meanwhile:
      - plan: {question: Count}
        headers: *key
        sequence: [session, duplicate, done]
        events:
          - duplicate: {in_flight: true}
    answer: One two
