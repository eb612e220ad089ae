name: A new id on a piece with no name does not start a call
basis: {policy: "Some providers give every piece an id of its own"}
requires: [tolerant-llm]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"call_echo_say","arguments":"{\"input\":\"hel"}}]}}]}

            data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"b","function":{"arguments":"lo\"}"}}]}}]}

            data: {"choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

            data: [DONE]

      - reply: Said.
    received:
      echo: [{text: hello}]
    frames:
      task.started: {count: 1}
