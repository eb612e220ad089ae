name: The planner file's steps cap a plan, unless max_steps asks for more
basis: {documented: "openapi.yaml, PlanPreferences.max_steps"}
files:
  agents/planner.md: "---\nname: planner\nmodel: openrouter/assay/mock\nsteps: 2\n---\nPlan.\n"
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Keep going}
    llm:
      - &one {reply: {call: call_echo_say, with: {input: one}}}
      - &two {reply: {call: call_echo_say, with: {input: two}}}
    events: [final]
  - plan: {question: Keep going, preferences: {max_steps: 3}}
    llm: [*one, *two, {reply: Done.}]
    answer: Done.
