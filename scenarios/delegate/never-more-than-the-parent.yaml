name: A grandchild cannot regain an agent that its parent was not given
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}, delegate: {max_depth: 2}}
agents:
  maps: {kind: echo}
  tides: {kind: echo}
  bank: {kind: echo}
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {instructions: Outer, extensions: [maps]}}
      - reply: {call: delegate, with: {instructions: Inner, extensions: ["*", bank]}}
      - expect:
          user: Inner
          tools: {contains: call_maps_say, lacks: [call_bank_say, delegate]}
        reply: Inner done.
      - reply: Outer done.
      - reply: Done.
