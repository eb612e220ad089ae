name: A temperature is left out for a model that has none, but a wrong one is an error
basis: {policy: "docs/gateway/planner.md, Providers"}
requires: [any-provider]
files:
  agents/planner.md: |
    ---
    model: o3
    temperature: 0.3
    steps: 10
    ---
    You plan.
steps:
  - plan: {question: Hello}
    llm:
      - expect: {body: {temperature: 0.3}}
        reply: {status: 400, message: "Unsupported parameter: 'temperature' is not supported with this model."}
      - expect: {body: {temperature: {absent: true}}}
        reply: Hi
    answer: Hi

  - plan: {question: Hello}
    llm:
      - reply: {status: 400, message: "Invalid 'temperature': decimal below minimum value."}
    events:
      - error: {message: {contains: below minimum}}
