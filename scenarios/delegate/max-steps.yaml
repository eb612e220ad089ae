name: The request's max_steps caps a child, which costs its parent one step
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
steps:
  - plan: {question: Go, preferences: {max_steps: 2}}
    llm:
      - reply: {call: delegate, with: {instructions: Browse}}
      - reply: {call: load, with: {}}
      - reply: {call: load, with: {}}
      - expect: {tool_result: {contains: 'status="max_turns" turns="2"'}}
        reply: Done.
    answer: Done.
