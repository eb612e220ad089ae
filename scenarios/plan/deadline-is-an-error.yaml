name: A deadline ends the stream with an error that says so
basis: {documented: "openapi.yaml, PlanPreferences.timeout_ms"}
tags: [D11]
steps:
  - plan: {question: Think, preferences: {timeout_ms: 1000}}
    llm:
      - reply: {text: Let me think, then: hang}
        abandoned: true
    events:
      - error: {matches: '(?i)deadline|32040'}
