name: The LLM gets every keyword of an inputSchema
basis: {policy: "An LLM cannot keep to a rule that it is not shown"}
requires: [schema-checks]
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema:
            type: object
            properties: &properties
              to: {type: string, enum: [Faro, Porto], description: "The port, in português"}
              seats: {type: integer, minimum: 1, maximum: 9, default: 1}
              when: {oneOf: [{type: string, format: date}, {type: "null"}]}
              who: {type: array, items: {$ref: "#/$defs/person"}, minItems: 1}
            required: [to]
            additionalProperties: false
            $defs: &defs
              person: {type: string, pattern: "^[A-Z]"}
steps:
  - plan: {question: Book a seat}
    llm:
      - expect:
          tool:
            call_ferry_book:
              parameters:
                type: object
                properties: {equals: *properties}
                required: [to]
                additionalProperties: false
                $defs: {equals: *defs}
        reply: Where to?
