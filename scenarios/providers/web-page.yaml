name: A web page under status 200 is an error
basis: {documented: "openapi.yaml, SSEEvent_Final: stop means that the message is complete"}
tags: [D20]
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: <html><body>Sign in to use this network</body></html>
    events: [error]
