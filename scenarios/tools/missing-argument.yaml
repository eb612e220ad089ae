name: A call that lacks a required argument is not sent, and the LLM may mend it
basis: {documented: "openapi.yaml, SkillRequest.inputSchema: the object matches this shape"}
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema:
            type: object
            properties: {harbour: {type: string}, seats: {type: integer}}
            required: [harbour]
steps:
  - plan: {question: Book two seats}
    llm:
      - reply: {call: call_ferry_book, with: {seats: 2}}
      - expect: {tool_result: {matches: '\w'}}
        reply: {call: call_ferry_book, with: {harbour: Faro, seats: 2}}
      - reply: Booked.
    frames:
      task.finished: [{state: failed}, {state: completed}]
    received:
      ferry: [{text: {contains: Faro}}]
