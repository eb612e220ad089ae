name: With no session id in the request, external_session_id is null and still there
basis: {documented: "openapi.yaml, SSEEvent_Session"}
steps:
  - plan: {question: Hello}
    llm:
      - reply: Hi
    events:
      - session: {external_session_id: null}
