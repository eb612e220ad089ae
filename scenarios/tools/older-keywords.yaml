name: The keywords of older drafts, and nullable, are checked too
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
            properties:
              above: {minimum: 1, exclusiveMinimum: true}
              below: {maximum: 9, exclusiveMaximum: true}
              most: {maximum: 9, exclusiveMaximum: false}
              tuple: {items: [{type: string}], additionalItems: {type: integer}}
              needs: {dependencies: {a: [b]}}
              implies: {dependencies: {a: {required: [b]}}}
              maybe: {type: string, nullable: true}
              surely: {type: string, nullable: false}
steps:
  - plan: {question: Book what breaks a rule}
    llm:
      - reply:
          - {call: call_ferry_book, with: {above: 1}}
          - {call: call_ferry_book, with: {below: 9}}
          - {call: call_ferry_book, with: {most: 10}}
          - {call: call_ferry_book, with: {tuple: [1]}}
          - {call: call_ferry_book, with: {tuple: [a, b]}}
          - {call: call_ferry_book, with: {needs: {a: 1}}}
          - {call: call_ferry_book, with: {implies: {a: 1}}}
          - {call: call_ferry_book, with: {maybe: 1}}
          - {call: call_ferry_book, with: {surely: null}}
      - reply: None went.
    frames:
      task.finished: {count: 9, each: {state: failed}}
    received: {ferry: []}
  - plan: {question: Book what just fits}
    llm:
      - reply:
          call: call_ferry_book
          with:
            above: 1.1
            below: 8.9
            most: 9
            tuple: [a, 1]
            needs: {a: 1, b: 2}
            implies: {a: 1, b: 2}
            maybe: null
            surely: a
      - reply: Booked.
    received: {ferry: {count: 1}}
