name: An argument is sent only if it fits its type, enum and const
basis: {spec: "JSON Schema Validation 2020-12, section 6.1"}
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
              text: {type: string}
              real: {type: number}
              whole: {type: integer}
              flag: {type: boolean}
              nothing: {type: "null"}
              list: {type: array}
              map: {type: object}
              either: {type: [string, integer]}
              choice: {enum: [a, 2]}
              fixed: {const: {deck: 1}}
steps:
  - plan: {question: Book what breaks a rule}
    llm:
      - reply:
          - {call: call_ferry_book, with: {text: 1}}
          - {call: call_ferry_book, with: {text: null}}
          - {call: call_ferry_book, with: {real: "1"}}
          - {call: call_ferry_book, with: {whole: 2.5}}
          - {call: call_ferry_book, with: {flag: 0}}
          - {call: call_ferry_book, with: {nothing: false}}
          - {call: call_ferry_book, with: {list: {}}}
          - {call: call_ferry_book, with: {map: []}}
          - {call: call_ferry_book, with: {either: true}}
          - {call: call_ferry_book, with: {choice: "2"}}
          - {call: call_ferry_book, with: {fixed: {deck: 2}}}
      - reply: None went.
    frames:
      task.finished: {count: 11, each: {state: failed}}
    received: {ferry: []}
  - plan: {question: Book what just fits}
    llm:
      - reply:
          call: call_ferry_book
          with:
            text: ""
            real: 1.5
            whole: 2.0
            flag: false
            nothing: null
            list: []
            map: {}
            either: 1
            choice: 2.0
            fixed: {deck: 1}
      - reply: Booked.
    received: {ferry: {count: 1}}
