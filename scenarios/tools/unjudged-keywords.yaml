name: What the gateway does not check is left to the agent, even under not, oneOf and if
basis: {policy: "docs/gateway/planner.md"}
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
              day: {format: date}
              members: {unevaluatedProperties: false}
              list: {unevaluatedItems: false}
              broken: {pattern: "("}
              names: {patternProperties: {"(": false}, additionalProperties: false}
              anchored: {$ref: "#pier"}
              other: {not: {format: date}}
              open: {not: {unevaluatedProperties: false}}
              one: {oneOf: [{format: date}, {format: email}]}
              either: {if: {format: date}, then: false, else: false}
steps:
  - plan: {question: Book what just fits}
    llm:
      - reply:
          call: call_ferry_book
          with:
            day: soon
            members: {a: 1}
            list: [1]
            broken: a
            names: {a: 1}
            anchored: a
            other: soon
            open: {a: 1}
            one: "2030-01-02"
            either: soon
      - reply: Booked.
    received: {ferry: {count: 1}}
