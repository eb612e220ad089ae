name: A sixth delegation at once fails
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}, gateway: {limits: {maxConcurrentToolCalls: 10}}}
steps:
  - plan: {question: Go}
    llm:
      - reply:
          - {call: delegate, id: d1, with: {instructions: Task 1}}
          - {call: delegate, id: d2, with: {instructions: Task 2}}
          - {call: delegate, id: d3, with: {instructions: Task 3}}
          - {call: delegate, id: d4, with: {instructions: Task 4}}
          - {call: delegate, id: d5, with: {instructions: Task 5}}
          - {call: delegate, id: d6, with: {instructions: Task 6}}
      - {when: {user: Task 1}, reply: Did it.}
      - {when: {user: Task 2}, reply: Did it.}
      - {when: {user: Task 3}, reply: Did it.}
      - {when: {user: Task 4}, reply: Did it.}
      - {when: {user: Task 5}, reply: Did it.}
      - expect: {tool_results: {count: 6}}
        reply: Done.
    events:
      - task.finished: {task_id: d6, state: failed}
