name: Subschemas side by side do not count towards the limit of 512 levels
basis: {policy: "docs/gateway/planner.md"}
requires: [schema-checks]
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema:
            type: object
            $defs:
              one: &a {type: integer}
              eight: &b {allOf: [*a, *a, *a, *a, *a, *a, *a, *a]}
            properties:
              seats: {items: {allOf: [*b, *b, *b, *b, *b, *b, *b, *b]}}
steps:
  - plan: {question: Book}
    llm:
      - reply: {call: call_ferry_book, with: {seats: [1, 2, 3, 4, 5, 6, 7, 8, 9]}}
      - reply: Booked.
    received: {ferry: {count: 1}}
