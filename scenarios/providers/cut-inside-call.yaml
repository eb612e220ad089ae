name: A call that the body ends inside is not run, and is no normal end of the plan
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

      # A gateway may give up at once, or tell the LLM that the call was broken.
      - optional: true
        reply: {status: 400, message: Out of credit}
    received:
      echo: {count: 0}
    events: [error]
