name: A call's extensions narrow what the file grants, and never widen it
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
agents:
  maps: {kind: echo}
  tides: {kind: echo}
  bank: {kind: echo}
files:
  .claude/agents/guide.md: |
    ---
    description: Plans a walk
    tools: maps, tides
    ---
    You plan walks.
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {source: guide, extensions: [maps, bank]}}
      - expect:
          tools: {contains: call_maps_say, lacks: [call_tides_say, call_bank_say]}
        reply: Planned.
      - reply: {call: delegate, with: {source: guide, extensions: []}}
      - expect:
          tools: {includes: [load, load_recipe], lacks: call_}
        reply: Planned.
      - reply: Done.
