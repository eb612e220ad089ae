name: The session frame echoes the caller's session id and has one of its own
basis: {documented: "openapi.yaml, PlanRequest.session_id"}
steps:
  - plan: {question: Hello, session_id: caller-42}
    llm:
      - reply: Hi
    events:
      - session: {session_id: {matches: .}, external_session_id: caller-42, created: true}
