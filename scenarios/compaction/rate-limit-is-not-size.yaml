name: A rate limit that speaks of tokens is waited for, and nothing is shortened
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [makes-room]
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 4000}
    llm:
      - reply: {status: 429, retry_after: 0, message: "Too many tokens, please wait before trying again."}
      - expect: {messages: {count: 9}, request: {lacks: "[gateway:shortened]"}}
        reply: Here.
    never: [compaction-summary]
