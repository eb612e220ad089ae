name: An argument that patternProperties names is not an additional one
basis: {spec: "JSON Schema Core 2020-12, section 10.3.2.3"}
requires: [schema-checks]
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema:
            type: object
            patternProperties: {"^guest_": {type: string}}
            additionalProperties: false
steps:
  - plan: {question: Book}
    llm:
      - reply:
          - {call: call_ferry_book, with: {luggage: Trunk}}
          - {call: call_ferry_book, with: {guest_1: Ana}}
      - expect: {tool_results: [{lacks: "echo: "}, {contains: "echo: "}]}
        reply: One of two.
    received:
      ferry: [{text: {contains: Ana}}]
