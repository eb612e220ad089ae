name: A file that grants a shell gets every agent but those that it disallows
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
agents:
  maps: {kind: echo}
  tides: {kind: echo}
  bank: {kind: echo}
files:
  .claude/agents/fixer.md: |
    ---
    description: Fixes things
    tools: Bash
    disallowedTools: bank
    ---
    You fix things.
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {source: fixer}}
      - expect:
          tools: {contains: [call_maps_say, call_tides_say], lacks: call_bank_say}
        reply: Fixed.
      - reply: Done.
