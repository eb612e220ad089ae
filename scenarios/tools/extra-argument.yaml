name: An argument that the inputSchema neither names nor forbids reaches the agent
basis: {spec: "JSON Schema Core: additionalProperties allows anything when absent"}
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema: {type: object, properties: {to: {type: string}}, required: [to]}
steps:
  - plan: {question: Book}
    llm:
      - reply: {call: call_ferry_book, with: {to: Faro, deck: upper}}
      - reply: Booked.
    received:
      ferry: [{text: {contains: [Faro, upper]}}]
