name: A history that overflows the window is compacted, whatever its script
basis: {policy: "Bindu's known issues admit that four characters a token is wrong for Chinese"}
requires: [makes-room]
provider: {window: 128000, allowed_refusals: 3}
steps:
  # 140,000 tokens to the provider, and 35,000 at four characters a token.
  - plan: {question: "Where were we?"}
    filler_history: {turns: 14, chars_each: 10000, fill: 渡轮}
    llm:
      - &summary {when: {request: {lacks: "Where were we?"}}, optional: true, reply: A ferry trip.}
      - *summary
      - *summary
      - *summary
      - when: {user: "Where were we?"}
        expect: {request: {contains: [A ferry trip., turn-14]}}
        reply: Here.
    events: [compaction-summary, final]
