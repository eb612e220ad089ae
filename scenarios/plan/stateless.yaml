name: A second request under the same session id remembers nothing
basis: {documented: "openapi.yaml, Session continuation"}
agents:
  echo: {kind: echo, catalog: false}
steps:
  - plan:
      question: The password is swordfish
      session_id: same
      agents: [{name: echo, endpoint: "${agents.echo.url}", skills: [{id: say}]}]
    llm:
      - reply: Noted.
  - plan: {question: "What was it?", session_id: same}
    llm:
      - expect: {request: {lacks: [swordfish, Noted., call_echo_say]}}
        reply: I do not know.
