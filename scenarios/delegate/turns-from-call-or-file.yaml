name: A child's turns are the call's, else the file's
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
files:
  .claude/agents/brief.md: |
    ---
    description: Is quick
    maxTurns: 1
    ---
    Be quick.
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {source: brief}}
      - reply: {call: load, with: {}}
      - expect: {tool_result: {contains: 'status="max_turns" turns="1"'}}
        reply: {call: delegate, with: {source: brief, max_turns: 3}}
      - reply: {call: load, with: {}}
      - reply: Looked.
      - expect: {tool_result: {contains: 'status="completed" turns="2"'}}
        reply: Done.
