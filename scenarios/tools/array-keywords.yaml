name: A list is sent only if it has the right size and items
basis: {spec: "JSON Schema 2020-12: Core, section 10.3.1, and Validation, section 6.4"}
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
              long: {minItems: 2}
              short: {maxItems: 2}
              unique: {uniqueItems: true}
              repeats: {uniqueItems: false}
              tuple: {prefixItems: [{type: string}], items: {type: integer}}
              some: {contains: {const: 1}}
              two: {contains: {const: 1}, minContains: 2}
              one: {contains: {const: 1}, maxContains: 1}
steps:
  - plan: {question: Book what breaks a rule}
    llm:
      - reply:
          - {call: call_ferry_book, with: {long: [1]}}
          - {call: call_ferry_book, with: {short: [1, 2, 3]}}
          - {call: call_ferry_book, with: {unique: [1, 1]}}
          - {call: call_ferry_book, with: {unique: [1, 2, 1.0]}}
          - {call: call_ferry_book, with: {tuple: [1]}}
          - {call: call_ferry_book, with: {tuple: [a, b]}}
          - {call: call_ferry_book, with: {some: [2]}}
          - {call: call_ferry_book, with: {some: []}}
          - {call: call_ferry_book, with: {two: [1, 2]}}
          - {call: call_ferry_book, with: {one: [1, 2, 1]}}
      - reply: None went.
    frames:
      task.finished: {count: 10, each: {state: failed}}
    received: {ferry: []}
  - plan: {question: Book what just fits}
    llm:
      - reply:
          call: call_ferry_book
          with:
            long: [1, 1]
            short: [1, 2]
            unique: [1, "1"]
            repeats: [1, 1]
            tuple: [a, 1]
            some: [2, 1]
            two: [1, 2, 1]
            one: [1, 2]
      - reply: Booked.
    received: {ferry: {count: 1}}
