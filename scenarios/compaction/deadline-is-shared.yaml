name: The time that the summariser takes is taken from the planner's
basis: {documented: "openapi.yaml, PlanPreferences.timeout_ms: LLM calls and compaction combined"}
tags: [slow]
steps:
  - plan: {question: "Where were we?", preferences: {timeout_ms: 3000}}
    filler_history: {turns: 10, chars_each: 41600}
    llm:
      - {reply: {text: A trip., delay_ms: 2000}, optional: true}
      - {reply: {text: Too late., delay_ms: 2600}, optional: true, abandoned: true}
    frames: {error: {count: {at_most: 1}}} # How a deadline ends the stream is not the subject.
    never: [text.delta]
