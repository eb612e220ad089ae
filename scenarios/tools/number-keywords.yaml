name: A number is sent only if it keeps to its bounds and multipleOf
basis: {spec: "JSON Schema Validation 2020-12, section 6.2"}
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
              least: {minimum: 1}
              most: {maximum: 9007199254740992}
              above: {exclusiveMinimum: 1}
              below: {exclusiveMaximum: 9}
              dozens: {multipleOf: 12}
              tenths: {multipleOf: 0.1}
steps:
  - plan: {question: Book what breaks a rule}
    llm:
      - reply:
          - {call: call_ferry_book, with: {least: 0.9}}
          - {call: call_ferry_book, with: {most: 9007199254740993}}
          - {call: call_ferry_book, with: {above: 1}}
          - {call: call_ferry_book, with: {above: 0}}
          - {call: call_ferry_book, with: {below: 9}}
          - {call: call_ferry_book, with: {below: 10}}
          - {call: call_ferry_book, with: {dozens: 25}}
          - {call: call_ferry_book, with: {tenths: 0.31}}
      - reply: None went.
    frames:
      task.finished: {count: 8, each: {state: failed}}
    received: {ferry: []}
  - plan: {question: Book what just fits}
    llm:
      - reply:
          call: call_ferry_book
          with:
            least: 1
            most: 9007199254740992
            above: 1.1
            below: 8.9
            dozens: -24
            tenths: 0.3
      - reply: Booked.
    received: {ferry: {count: 1}}
