name: When the client leaves, the running task is cancelled and the LLM is not asked again
basis: {documented: "openapi.yaml, Streaming & abort"}
agents:
  slow: {kind: script, replies: [{state: working}]}
steps:
  - plan: {question: Ask slow}
    leave_after: {polled: slow}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
    cancels: {slow: 1}
