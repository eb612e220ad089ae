name: Old turns that overflow the summariser are read in parts, each with the summary so far
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [context-window, makes-room]
config: {agent: {planner: {contextWindow: 24000}}}
provider: {window: 24000}
steps:
  - plan: {question: "Where were we?", prior_summary: Order 4417.}
    filler_history: {turns: 12, chars_each: 16000}
    llm:
      - expect: {request: {contains: [Order 4417., "turn-1 ", turn-2, turn-3, turn-4, turn-5]}}
        reply: Order 4417 goes to Faro.
      - expect: {request: {contains: [Order 4417 goes to Faro., turn-6, turn-7, turn-8]}}
        reply: Order 4417 goes to Faro on Monday.
      - expect: {request: {contains: [Order 4417 goes to Faro on Monday., turn-9], lacks: turn-8}}
        reply: Here.
    frames:
      compaction-summary: [{summary: Order 4417 goes to Faro on Monday., messages_compacted: 8}]
