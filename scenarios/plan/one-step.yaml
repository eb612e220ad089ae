name: With one step, its calls run and the plan stops with tool-calls
basis: {documented: "openapi.yaml, SSEEvent_Final.stop_reason"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello, preferences: {max_steps: 1}}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
    received:
      echo: {count: 1}
    events:
      - final: {stop_reason: tool-calls}
