name: A summariser that never answers does not outlast the plan's deadline
basis: {documented: "openapi.yaml, PlanPreferences.timeout_ms: it includes compaction"}
steps:
  - plan: {question: "Where were we?", preferences: {timeout_ms: 1000}}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - optional: true # A slow gateway may not get this far.
        reply: {then: hang}
        abandoned: true
    frames: {error: {count: {at_most: 1}}} # How a deadline ends the stream is not the subject.
    never: [compaction-summary]
