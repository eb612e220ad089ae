name: A request sent again under its key gets duplicate, and nothing runs twice
basis: {policy: "Bindu's gateway does this, so that a client may retry"}
requires: [duplicates]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello, session_id: first}
    headers: &key {Idempotency-Key: "order-${run}"}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: It said hello.
    capture: {id: events.session.session_id}

  - plan: {question: Say hello, session_id: first}
    headers: *key
    sequence: [session, duplicate, done]
    events:
      - session: {session_id: "${id}", external_session_id: first, created: false}
      - duplicate: {session_id: "${id}", in_flight: false}
    received: {echo: []}
