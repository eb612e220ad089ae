name: An argument is sent only if it fits the schemas that its own combines or refers to
basis: {spec: "JSON Schema Core 2020-12, section 10.2"}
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
              all: {allOf: [{minimum: 1}, {maximum: 1}]}
              any: {items: {anyOf: [{maximum: 1}, {multipleOf: 2}]}}
              one: {oneOf: [{maximum: 1}, {multipleOf: 2}]}
              other: {not: {const: 1}}
              either: {items: {if: {minimum: 5}, then: {const: 5}, else: {const: 4}}}
              escaped: {$ref: "#/$defs/a~1b~0c%20d"}
              indexed: {$ref: "#/properties/all/allOf/1"}
              again: {$ref: "#"}
            $defs: {"a/b~c d": {const: 1}}
steps:
  - plan: {question: Book what breaks a rule}
    llm:
      - reply:
          - {call: call_ferry_book, with: {all: 0}}
          - {call: call_ferry_book, with: {all: 2}}
          - {call: call_ferry_book, with: {any: [3]}}
          - {call: call_ferry_book, with: {one: 3}}
          - {call: call_ferry_book, with: {other: 1}}
          - {call: call_ferry_book, with: {either: [3]}}
          - {call: call_ferry_book, with: {either: [6]}}
          - {call: call_ferry_book, with: {escaped: 2}}
          - {call: call_ferry_book, with: {indexed: 2}}
          - {call: call_ferry_book, with: {again: {all: 2}}}
      - reply: None went.
    frames:
      task.finished: {count: 10, each: {state: failed}}
    received: {ferry: []}
  - plan: {question: Book what just fits}
    llm:
      - reply:
          call: call_ferry_book
          with:
            all: 1
            any: [0, 1, 2]
            one: 2
            other: 2
            either: [4, 5]
            escaped: 1
            indexed: 1
            again: {all: 1}
      - reply: Booked.
    received: {ferry: {count: 1}}
