name: A call's extra_content goes back to the LLM unchanged
basis: {policy: "Gemini refuses a past call that has lost its signature"}
requires: [tolerant-llm]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"choices":[{"index":0,"delta":{"tool_calls":[{"id":"a","extra_content":{"google":{"thought_signature":"dGlkZQ=="}},"function":{"name":"call_echo_say","arguments":"{\"input\":\"hello\"}"}}]}}]}

            data: {"choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

            data: [DONE]

      - expect:
          body:
            messages:
              includes:
                - role: assistant
                  tool_calls: [{extra_content: {equals: {google: {thought_signature: dGlkZQ==}}}}]
        reply: Said.
    received:
      echo: [{text: hello}]
    answer: Said.
