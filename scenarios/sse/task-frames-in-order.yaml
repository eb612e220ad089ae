name: A call gives task.started, task.artifact and task.finished, in that order
basis: {documented: "openapi.yaml, SSE events"}
agents:
  echo:
    kind: script
    replies:
      - {wait_for: task.started, text: hello back}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    tasks:
      - agent: echo
        skill: say
        input: {equals: {input: hello}}
        content: {contains: hello back}
        state: completed
        error: {absent: true}
