name: A question is never cut, so one that the provider refuses is an error in its words
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [makes-room]
provider: {window: 20, allowed_refusals: 1}
steps:
  - plan: {question: "Which of the sailings from the north pier to the island ran late last winter?"}
    events:
      - error: {message: {contains: maximum context length is 20 tokens}}
