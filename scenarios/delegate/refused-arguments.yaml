name: A call with no task, or with an option that is not supported, starts no child
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
steps:
  - plan: {question: Go}
    llm:
      - reply:
          - {call: delegate, with: {}}
          - {call: delegate, with: {instructions: Think, parameters: {depth: 2}}}
          - {call: delegate, with: {instructions: Think, working_dir: docs}}
      - expect: {tool_results: {count: 3}, tool_result: {contains: working_dir}}
        reply: Done.
    frames: {task.finished: {each: {state: failed}}}
