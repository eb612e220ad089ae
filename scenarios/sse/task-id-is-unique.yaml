name: Calls have task ids of their own, though the LLM uses one id in every step
basis: {documented: "openapi.yaml, SSEEvent_TaskStarted.task_id: unique for each call"}
tags: [D26]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say two things}
    llm:
      - reply: {calls: [{call: call_echo_say, with: {input: one}, id: call_0}]}
      - reply: {calls: [{call: call_echo_say, with: {input: two}, id: call_0}]}
      - reply: Done.
    tasks:
      - {input: {input: one}, content: {contains: "echo: one"}}
      - {input: {input: two}, content: {contains: "echo: two"}}
