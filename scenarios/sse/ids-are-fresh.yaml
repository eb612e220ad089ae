name: Two plans share no session_id and no part_id
basis: {documented: "openapi.yaml: each call is its own session, and a part_id is unique"}
steps:
  - plan: {question: Hello, session_id: "one-${run}"}
    llm: [{reply: Hi}]
    capture: {session: events.session.session_id, part: events.text.delta.part_id}
  - plan: {question: Hello again}
    llm: [{reply: Hi}]
    events:
      - session: {session_id: {matches: '^(?!${session}$)'}, external_session_id: null}
      - text.delta: {part_id: {matches: '^(?!${part}$)'}}
