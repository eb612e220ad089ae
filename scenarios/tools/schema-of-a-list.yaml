name: An inputSchema that is not of an object becomes the argument input, and is still checked
basis: {spec: "OpenAI Chat Completions: a function's parameters are an object"}
requires: [schema-checks]
agents:
  adder:
    kind: echo
    catalog:
      skills:
        - id: sum
          inputSchema: {type: array, items: {type: integer}}
steps:
  - plan: {question: Add them}
    llm:
      - expect:
          tool: {call_adder_sum: {parameters: {type: object, properties: {input: {type: array}}}}}
        reply: {call: call_adder_sum, with: {input: [1, two]}}
      - reply: {call: call_adder_sum, with: {input: [1, 2]}}
      - reply: Three.
    received:
      adder: [{text: "[1,2]"}]
