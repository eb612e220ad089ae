name: The plan frame comes before the first call, and after a compaction too
basis: {documented: "openapi.yaml, SSE events: plan comes when the planner starts its first turn"}
tags: [D10]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: A trip.
      - reply: Here.
    events: [plan, text.delta]
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    events: [plan, task.started]
