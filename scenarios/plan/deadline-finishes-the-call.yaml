name: A call that is open at the deadline is reported as failed
basis: {documented: "openapi.yaml, SSE events: each call has a task.finished"}
tags: [D11]
agents:
  slow: {kind: script, replies: [{state: working}]}
steps:
  - plan: {question: Ask slow, preferences: {timeout_ms: 1000}}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
    events:
      - task.finished: {state: failed}
      - error
