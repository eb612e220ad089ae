name: Arguments for a skill with an inputSchema reach the agent as JSON text
basis: {documented: "openapi.yaml, SkillRequest.inputSchema"}
agents:
  ferry:
    kind: echo
    catalog:
      skills:
        - id: book
          inputSchema:
            type: object
            properties: {to: {type: string}, seats: {type: integer}}
            required: [to]
steps:
  - plan: {question: Book two seats}
    llm:
      - expect:
          tool: {call_ferry_book: {parameters: {properties: {seats: {type: integer}}}}}
        reply: {call: call_ferry_book, with: {to: Faro, seats: 2}}
      - reply: Booked.
    received:
      ferry: [{text: {matches: '(?s)^(?=.*"to":\s*"Faro")(?=.*"seats":\s*2\b)\{[^,]*,[^,]*\}$'}}]
