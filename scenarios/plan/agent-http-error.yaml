name: An agent's HTTP error page fails that call
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished"}
agents:
  broken:
    kind: script
    replies:
      - {status: 502, body: <html>Bad gateway</html>}
steps:
  - plan: {question: Ask broken}
    llm:
      - reply: {call: call_broken_say, with: {input: go}}
      - reply: It failed.
    events:
      - task.finished: {state: failed, error: {matches: '\w'}}
    received:
      broken: {count: 1}
