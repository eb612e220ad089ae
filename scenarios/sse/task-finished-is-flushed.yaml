name: task.finished reaches the client before the LLM's next answer
basis: {documented: "openapi.yaml: events are emitted in real time"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: {wait_for: task.finished, text: Done.}
    answer: Done.
