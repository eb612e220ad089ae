name: Arguments that fit the if of a schema must fit its then, and not its else
basis: {spec: "JSON Schema Core 2020-12, section 10.2.2"}
requires: [schema-checks]
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema:
            type: object
            if: {properties: {harbour: {const: Oslo}}}
            then: {required: [passport]}
            else: {required: [ticket]}
steps:
  - plan: {question: Book}
    llm:
      - reply:
          - {call: call_ferry_book, with: {harbour: Oslo, ticket: T1}}
          - {call: call_ferry_book, with: {harbour: Oslo, passport: P1}}
      - expect: {tool_results: [{lacks: "echo: "}, {contains: "echo: "}]}
        reply: One of two.
    received:
      ferry: [{text: {contains: P1}}]
