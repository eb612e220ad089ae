name: A string is sent only if it has the right number of characters and holds its pattern
basis: {spec: "JSON Schema Validation 2020-12, section 6.3"}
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
              long: {minLength: 2}
              short: {maxLength: 2}
              inside: {pattern: "[0-9]"}
              whole: {pattern: "^[a-z]+$"}
steps:
  - plan: {question: Book what breaks a rule}
    llm:
      - reply:
          - {call: call_ferry_book, with: {long: ã}}
          - {call: call_ferry_book, with: {short: pão}}
          - {call: call_ferry_book, with: {inside: pier}}
          - {call: call_ferry_book, with: {whole: "faro\n"}}
          - {call: call_ferry_book, with: {whole: Faro}}
      - reply: None went.
    frames:
      task.finished: {count: 5, each: {state: failed}}
    received: {ferry: []}
  - plan: {question: Book what just fits}
    llm:
      - reply:
          call: call_ferry_book
          with:
            long: ão
            short: ão
            inside: pier 4a
            whole: faro
      - reply: Booked.
    received: {ferry: {count: 1}}
