name: A child has only the agents that its file names, as a list or as a string
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
agents:
  maps: {kind: echo}
  tides: {kind: echo}
  bank: {kind: echo}
files:
  .claude/agents/listed.md: |
    ---
    description: Plans a walk
    tools: [maps, Read]
    ---
    You plan walks.
  .claude/agents/written.md: |
    ---
    description: Plans a ride
    tools: maps, call_tides_say
    ---
    You plan rides.
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {source: listed}}
      - expect:
          system: {contains: You plan walks.}
          tools: {contains: call_maps_say, lacks: [call_tides_say, call_bank_say]}
        reply: {call: call_bank_say, with: {input: pay}}
      - reply: I could not.
      - reply: {call: delegate, with: {source: written}}
      - expect:
          tools: {contains: [call_maps_say, call_tides_say], lacks: call_bank_say}
        reply: Planned.
      - reply: Done.
    received: {bank: {count: 0}}
    events:
      - task.finished: {agent: call_bank_say, state: failed}
