name: A history that the provider refuses is compacted, and that costs no step
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [makes-room]
provider: {like: openrouter, window: 16000, allowed_refusals: 1}
steps:
  - plan: {question: "Where were we?", preferences: {max_steps: 2}}
    filler_history: {turns: 8, chars_each: 9000}
    llm:
      - expect: {request: {contains: [turn-1, turn-4]}}
        reply: A trip.
      - expect:
          request: {contains: [A trip., turn-5], lacks: [turn-4, "[gateway:shortened]"]}
          tools: {includes: [load_recipe]}
        reply: Here.
    events:
      - compaction-summary: {messages_compacted: 4}
    answer: Here.
