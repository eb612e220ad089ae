name: Arguments that fit two choices of a oneOf are not sent
basis: {spec: "JSON Schema Core 2020-12, section 10.2.1.3"}
requires: [schema-checks]
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema:
            type: object
            oneOf: [{required: [harbour]}, {required: [pier]}]
steps:
  - plan: {question: Book}
    llm:
      - reply:
          - {call: call_ferry_book, with: {harbour: Oslo, pier: 4}}
          - {call: call_ferry_book, with: {harbour: Faro}}
      - expect: {tool_results: [{lacks: "echo: "}, {contains: "echo: "}]}
        reply: One of two.
    received:
      ferry: [{text: {contains: Faro}}]
