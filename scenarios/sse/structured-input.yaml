name: task.started has the planner's arguments as the object that they are
basis: {documented: "openapi.yaml, SSEEvent_TaskStarted.input"}
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: tides
        - id: book
          inputSchema:
            type: object
            properties:
              to: {type: string}
              seats: {type: integer}
              car: {type: boolean}
              names: {type: array, items: {type: string}}
steps:
  - plan: {question: Book two seats}
    llm:
      - reply: {call: call_ferry_book, with: &input {to: "São \"Brás\"\n", seats: 2, car: false, names: [Ana, Rui]}}
      - reply: Booked.
    frames:
      task.started: [{agent: ferry, skill: book, input: {equals: *input}}]
