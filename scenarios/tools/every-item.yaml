name: Each item of a list is checked, from the first to the last
basis: {spec: "JSON Schema Core 2020-12, section 10.3.1.2"}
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
              guests: {type: array, items: {type: string}}
steps:
  - plan: {question: Book}
    llm:
      - reply:
          - {call: call_ferry_book, with: {guests: [7, Rui]}}
          - {call: call_ferry_book, with: {guests: [Rui, 7]}}
          - {call: call_ferry_book, with: {guests: [Ana, Rui]}}
      - expect: {tool_results: [{lacks: "echo: "}, {lacks: "echo: "}, {contains: "echo: "}]}
        reply: One of three.
    received:
      ferry: [{text: {contains: Ana}}]
