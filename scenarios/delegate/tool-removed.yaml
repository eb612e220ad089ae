name: A bare deny removes the tool
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}, permission: {delegate: deny}}
steps:
  - plan: {question: Go}
    llm:
      - expect: {tools: {includes: [load], lacks: delegate}}
        reply: Done.
