name: A summariser's request that is refused for its size is made again in parts
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [makes-room]
provider: {window: 64000, allowed_refusals: 1}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 12, chars_each: 36000}
    llm:
      - expect: {request: {contains: ["turn-1 ", turn-6]}}
        reply: Half of a trip.
      - expect: {request: {contains: [Half of a trip., turn-7, turn-8]}}
        reply: A trip.
      - reply: Here.
    events:
      - compaction-summary: {summary: A trip., messages_compacted: 8}
