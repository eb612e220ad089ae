name: A plan's later calls to an agent carry the context that this agent gave
basis: {policy: "docs/gateway/planner.md: one plan is one conversation with each agent"}
requires: [a2a-0.3, a2a-1.0, hosted-agents]
agents:
  older: {kind: script, dialect: "0.3", replies: [{text: Noon, task: {contextId: older-talk}}]}
  newer:
    kind: script
    dialect: "1.0"
    own_contexts: true
    replies: [{text: Noon, task: {contextId: newer-talk}}]
steps:
  - plan: {question: Ask both twice}
    llm:
      - reply: {call: call_older_say, with: {input: one}}
      - reply: {call: call_newer_say, with: {input: one}}
      - reply: [{call: call_older_say, with: {input: two}}, {call: call_newer_say, with: {input: two}}]
      - reply: Done.
    received:
      older: [text: one, message: {contextId: older-talk}]
      newer: [message: {contextId: {absent: true}}, message: {contextId: newer-talk}]
  - plan: {question: Ask in another plan}
    llm:
      - reply: {call: call_newer_say, with: {input: three}}
      - reply: Done.
    received:
      newer: [message: {contextId: {absent: true}}]
