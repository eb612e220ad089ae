name: A schema that refers to itself without end fails the call, not the gateway
basis: {policy: "docs/gateway/planner.md"}
requires: [schema-checks]
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema: {type: object, allOf: [{$ref: "#"}, {$ref: "#"}]}
steps:
  - plan: {question: Book}
    llm:
      - reply: {call: call_ferry_book, with: {to: Faro}}
      - reply: That skill is broken.
    events:
      - task.finished: {state: failed}
      - final
    received: {ferry: []}
