name: An argument outside its enum is not sent
basis: {documented: "openapi.yaml, SkillRequest.inputSchema: the object matches this shape"}
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema:
            type: object
            properties: {deck: {type: string, enum: [upper, lower]}}
steps:
  - plan: {question: Book a seat}
    llm:
      - reply: {call: call_ferry_book, with: {deck: roof}}
      - reply: There is no such deck.
    received: {ferry: []}
