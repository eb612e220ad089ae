name: With no steps set anywhere, the loop runs until the LLM is done
basis: {documented: "openapi.yaml, HealthPlanner.max_steps"}
tags: [D14]
files:
  agents/planner.md: |
    ---
    model: openrouter/acme/planner-1
    ---
    Plan.
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say two things}
    llm:
      - reply: {call: call_echo_say, with: {input: one}}
      - reply: {call: call_echo_say, with: {input: two}}
      - reply: Done.
    answer: Done.
