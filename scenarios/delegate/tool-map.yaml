name: The operator maps a file's tool names to agents
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {delegate: {tool_map: {WebSearch: [maps, tides]}}}
agents:
  maps: {kind: echo}
  tides: {kind: echo}
  bank: {kind: echo}
files:
  .claude/agents/finder.md: |
    ---
    description: Finds things
    tools: WebSearch
    ---
    You find things.
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {source: finder}}
      - expect:
          tools: {contains: [call_maps_say, call_tides_say], lacks: call_bank_say}
        reply: Found.
      - reply: Done.
