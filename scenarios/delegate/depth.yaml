name: By default a child cannot delegate
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
steps:
  - plan: {question: Go}
    llm:
      - reply: [{call: delegate, id: outer, with: {instructions: Outer}}]
      - expect: {tools: {includes: [load, load_recipe], lacks: delegate}}
        reply: {call: delegate, with: {instructions: Inner}}
      - expect: {user: Outer}
        reply: I did it myself.
      - reply: Done.
    events:
      - task.finished: {parent_task_id: outer, state: failed}
