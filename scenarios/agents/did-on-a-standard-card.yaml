name: An agent with a Bindu DID is still spoken to in the A2A version that its card declares
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-0.3, a2a-1.0]
agents:
  older: {kind: echo, dialect: "0.3", signs: true}
  newer: {kind: echo, dialect: "1.0", signs: true}
steps:
  - plan: {question: Ask both}
    llm:
      - reply: [{call: call_older_say, with: {input: go}}, {call: call_newer_say, with: {input: go}}]
      - expect: {tool_results: {count: 2, each: {contains: "echo: go"}}}
        reply: Done.
