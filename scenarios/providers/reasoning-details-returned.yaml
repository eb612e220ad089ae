name: reasoning_details go back to the LLM, and not to the client
basis: {policy: "Some providers refuse a past call that has lost its reasoning"}
requires: [tolerant-llm]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"choices":[{"index":0,"delta":{"reasoning_details":[{"type":"reasoning.encrypted","data":"dGlkZQ=="}]}}]}

            data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"a","function":{"name":"call_echo_say","arguments":"{\"input\":\"hello\"}"}}]}}]}

            data: {"choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

            data: [DONE]

      - expect:
          body:
            messages:
              includes:
                - role: assistant
                  reasoning_details: [{type: reasoning.encrypted, data: dGlkZQ==}]
        reply: Said.
    received:
      echo: [{text: hello}]
    answer: Said.
