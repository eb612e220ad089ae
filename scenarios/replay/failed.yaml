name: A real agent's failed task is reported as failed
basis: {documented: "openapi.yaml: task.finished.state is the task's end state"}
tags: [D7]
agents:
  echo: {kind: replay, fixture: bindu-failed, skill: echo, live_origin: false}
steps:
  - plan: {question: Try it}
    llm:
      - reply: {call: call_echo_echo, with: {input: fail on purpose}}
      - reply: It failed.
    events:
      - task.finished: {agent: echo, state: failed}
    received:
      echo: {count: 1}
    answer: It failed.
