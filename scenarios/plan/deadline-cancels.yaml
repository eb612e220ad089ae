name: A deadline cancels the running task
basis: {documented: "openapi.yaml, PlanPreferences.timeout_ms"}
agents:
  slow: {kind: script, replies: [{state: working}]}
steps:
  - plan: {question: Ask slow, preferences: {timeout_ms: 1000}}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
    cancels: {slow: 1}
    frames: {error: {count: {at_most: 1}}} # How a deadline ends the stream is not the subject.
