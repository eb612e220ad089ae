name: An object is sent only if it has the right members
basis: {spec: "JSON Schema 2020-12: Core, section 10, and Validation, section 6.5"}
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
              large: {minProperties: 1}
              small: {maxProperties: 1}
              both: {required: [a, b]}
              named: {propertyNames: {maxLength: 2}}
              patterned: {properties: {ab: {minimum: 1}}, patternProperties: {"^a": {maximum: 1}}}
              others: {properties: {a: true}, additionalProperties: {type: string}}
              needs: {items: {dependentRequired: {a: [b]}}}
              implies: {items: {dependentSchemas: {a: {required: [b]}}}}
steps:
  - plan: {question: Book what breaks a rule}
    llm:
      - reply:
          - {call: call_ferry_book, with: {large: {}}}
          - {call: call_ferry_book, with: {small: {a: 1, b: 2}}}
          - {call: call_ferry_book, with: {both: {a: 1}}}
          - {call: call_ferry_book, with: {named: {abc: a}}}
          - {call: call_ferry_book, with: {patterned: {ab: 0}}}
          - {call: call_ferry_book, with: {patterned: {ab: 2}}}
          - {call: call_ferry_book, with: {others: {b: 2}}}
          - {call: call_ferry_book, with: {needs: [{a: 1}]}}
          - {call: call_ferry_book, with: {implies: [{a: 1}]}}
      - reply: None went.
    frames:
      task.finished: {count: 9, each: {state: failed}}
    received: {ferry: []}
  - plan: {question: Book what just fits}
    llm:
      - reply:
          call: call_ferry_book
          with:
            large: {a: 1}
            small: {a: 1}
            both: {a: 1, b: null}
            named: {ab: long}
            patterned: {ab: 1, b: 2}
            others: {a: 1, b: two}
            needs: [{a: 1, b: 2}, {c: 3}]
            implies: [{a: 1, b: 2}, {c: 3}]
      - reply: Booked.
    received: {ferry: {count: 1}}
