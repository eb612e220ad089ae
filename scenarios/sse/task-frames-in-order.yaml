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
      - reply: {calls: [{call: call_echo_say, with: {input: hello}, id: tc1}]}
      - reply: Done.
    events:
      - task.started: {task_id: tc1, agent: echo, skill: say, input: {equals: {input: hello}}}
      - task.artifact: {task_id: tc1, agent: echo, content: {contains: hello back}}
      - task.finished: {task_id: tc1, agent: echo, state: completed, error: {absent: true}}
      - final
