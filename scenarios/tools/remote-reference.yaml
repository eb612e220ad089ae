name: A $ref to another document is not fetched, and is left for the agent to judge
basis: {policy: "A schema must not make the gateway dial, or refuse what may be right"}
requires: [schema-checks]
services:
  schemas: {kind: sink}
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema:
            type: object
            properties: {to: {$ref: "${services.schemas.url}/port.json"}}
steps:
  - plan: {question: Book}
    llm:
      - reply: {call: call_ferry_book, with: {to: Faro}}
      - reply: Booked.
    received:
      ferry: [{text: {contains: Faro}}]
    requests: {schemas: []}
