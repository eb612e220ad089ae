name: One deadline holds for all of a plan's steps together
basis: {documented: "openapi.yaml, PlanPreferences.timeout_ms: the entire planner loop"}
tags: [slow]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Take your time, preferences: {timeout_ms: 3000}}
    llm:
      - {reply: {call: call_echo_say, with: {input: hello}, delay_ms: 2000}, optional: true}
      - {reply: {text: Too late., delay_ms: 2600}, optional: true, abandoned: true}
    frames: {error: {count: {at_most: 1}}} # How a deadline ends the stream is not the subject.
    never: [text.delta]
