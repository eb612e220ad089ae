name: stop_reason says how the last step ended
basis: {documented: "openapi.yaml, SSEEvent_Final"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello, preferences: {max_steps: 2}}
    llm:
      - &call {reply: {call: call_echo_say, with: {input: hello}}}
      - reply: Done.
    events:
      - final: {stop_reason: stop}
  - plan: {question: Say hello}
    llm:
      - *call
      - reply: {text: It said, finish: length}
    events:
      - final: {stop_reason: length}
  - plan: {question: Say hello}
    llm:
      - *call
      - reply: {text: It, finish: content_filter}
    events:
      - final: {stop_reason: content-filter}
