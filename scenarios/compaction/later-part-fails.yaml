name: If the summariser fails on a later part, the client keeps all of its turns
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [context-window, makes-room]
config: {agent: {planner: {contextWindow: 24000}}}
provider: {window: 24000}
steps:
  - plan: {question: "Where were we?", prior_summary: Order 4417.}
    filler_history: {turns: 12, chars_each: 16000}
    llm:
      - reply: Half of it.
      - reply: {status: 400, message: Cannot summarise}
      - expect:
          request:
            contains: [Order 4417., "turn-1 ", turn-12, "[gateway:shortened]"]
            lacks: Half of it.
        reply: Here.
    never: [compaction-summary]
