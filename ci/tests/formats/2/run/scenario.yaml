name: "As recorded: Book me a ferry"
workdir: "../../1/work"
agents:
  echo:
    kind: "replay"
    fixture: "agents/echo"
    live_id: true
    catalog: false
steps:
  - plan:
      question: "Book me a ferry"
      agents: [{name: "echo", endpoint: "${agents.echo.origin}", skills: [{id: "say"}]}]
    recording: "step-1"
