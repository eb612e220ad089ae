name: An index that counts pieces does not split a call
basis: {policy: "A piece with no name cannot start a call while one is unfinished"}
requires: [tolerant-llm]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"call_echo_say","arguments":"{\"input\":\"hel"}}]}}]}

            data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":1,"id":"a","function":{"arguments":""}}]}}]}

            data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":2,"id":"a","function":{"arguments":"lo\"}"}}]}}]}

            data: {"choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

            data: [DONE]

      - reply: Said.
    received:
      echo: [{text: hello}]
    frames:
      task.started: {count: 1}
