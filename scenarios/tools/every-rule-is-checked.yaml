name: Arguments that break an enum, a bound, a $ref or additionalProperties are not sent
basis: {spec: "JSON Schema Validation, section 6"}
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
              harbour: {enum: [Faro, Porto]}
              seats: {type: integer, maximum: 9}
              guests: {type: array, items: {$ref: "#/$defs/person"}}
            additionalProperties: false
            $defs:
              person: {type: string, pattern: "^[A-Z]"}
steps:
  - plan: {question: Book}
    llm:
      - reply:
          - {call: call_ferry_book, with: {harbour: Oslo}}
          - {call: call_ferry_book, with: {seats: 10}}
          - {call: call_ferry_book, with: {guests: [Ana, rui]}}
          - {call: call_ferry_book, with: {luggage: 1}}
          - {call: call_ferry_book, with: {harbour: Faro, seats: 9, guests: [Ana]}}
      - expect:
          tool_results:
            - {contains: [harbour, Porto]}
            - {contains: [seats, "9"]}
            - {contains: guests}
            - {contains: luggage}
            - {contains: "echo: "}
        reply: One of five.
    received:
      ferry: [{text: {contains: Faro}}]
