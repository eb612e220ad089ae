name: A call's frames do not wait for a slower call of the same step
basis: {documented: "openapi.yaml: events are emitted in real time"}
agents:
  quick: {kind: echo}
  slow:
    kind: script
    replies: [{wait_for: {task.finished: {agent: quick}}, text: At last}]
steps:
  - plan: {question: Ask both}
    llm:
      - reply: [{call: call_quick_say, with: {input: a}}, {call: call_slow_say, with: {input: b}}]
      - reply: Done.
    answer: Done.
