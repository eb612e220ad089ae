name: A body that ends inside a call is an error, and the call is not run
basis: {documented: "openapi.yaml, SSEEvent_Final: stop means that the message is complete"}
tags: [D20]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"a","type":"function","function":{"name":"call_echo_say","arguments":"{\"input\":\"hel"}}]}}]}

    received:
      echo: {count: 0}
    events: [error]
