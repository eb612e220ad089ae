name: A call that still waits for its turn at the deadline is not sent
basis: {documented: "openapi.yaml, PlanPreferences.timeout_ms"}
tags: [D23]
config:
  gateway: {limits: {maxConcurrentToolCalls: 1}}
agents:
  slow: {kind: script, replies: [{state: working}]}
  echo: {kind: echo}
steps:
  - plan: {question: Ask both, preferences: {timeout_ms: 1000}}
    llm:
      - reply:
          - {call: call_slow_say, with: {input: one}}
          - {call: call_echo_say, with: {input: two}}
    frames: {error: {count: {at_most: 1}}} # How a deadline ends the stream is not the subject.
    received: {echo: []}
