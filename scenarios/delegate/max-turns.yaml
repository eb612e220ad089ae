name: A child stops at the operator's cap on turns, whatever the call asks
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}, delegate: {max_turns: 2}}
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {instructions: Browse, settings: {max_turns: 50}}}
      - reply: {call: load, with: {}}
      - reply: {call: load, with: {}}
      - expect: {tool_result: {contains: 'status="max_turns" turns="2"'}}
        reply: Done.
