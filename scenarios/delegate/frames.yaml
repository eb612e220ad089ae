name: A child's calls are framed inside the delegation, and name it as their parent
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Go}
    llm:
      - reply: [{call: delegate, id: outer, with: {instructions: Ask echo}}]
      - reply: [{call: call_echo_say, id: inner, with: {input: hello}}]
      - reply: It answered.
      - reply: Done.
    events:
      - task.started: {task_id: outer, agent: delegate, parent_task_id: {absent: true}}
      - task.started: {task_id: outer/inner, agent: echo, parent_task_id: outer}
      - task.artifact: {task_id: outer/inner, parent_task_id: outer}
      - task.finished: {task_id: outer/inner, parent_task_id: outer, state: completed}
      - task.artifact: {task_id: outer, title: "Delegated: (ad-hoc)"}
      - task.finished: {task_id: outer, state: completed}
    frames: {plan: {count: 1}}
    answer: Done.
