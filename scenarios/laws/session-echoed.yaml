name: The session frame repeats the request's session_id
basis: {documented: "openapi.yaml, SSEEvent_Session.external_session_id"}
laws: [session-echoed]
