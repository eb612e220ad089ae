name: A ninth delegation in one request fails, and the next request starts afresh
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}, gateway: {limits: {maxConcurrentToolCalls: 1}}}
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
          - {call: delegate, id: d7, with: {instructions: Task 7}}
          - {call: delegate, id: d8, with: {instructions: Task 8}}
          - {call: delegate, id: d9, with: {instructions: Task 9}}
      - {when: {user: Task 1}, reply: Did it.}
      - {when: {user: Task 2}, reply: Did it.}
      - {when: {user: Task 3}, reply: Did it.}
      - {when: {user: Task 4}, reply: Did it.}
      - {when: {user: Task 5}, reply: Did it.}
      - {when: {user: Task 6}, reply: Did it.}
      - {when: {user: Task 7}, reply: Did it.}
      - {when: {user: Task 8}, reply: Did it.}
      - expect: {tool_results: {count: 9}}
        reply: Done.
    events:
      - task.finished: {task_id: d8, state: completed}
      - task.finished: {task_id: d9, state: failed}
  - plan: {question: Again}
    llm:
      - reply: {call: delegate, with: {instructions: Once more}}
      - expect: {user: Once more}
        reply: Did it.
      - reply: Done.
