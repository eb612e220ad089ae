name: The agent is told which of its skills was called
basis: {documented: "openapi.yaml, SkillRequest.id"}
tags: [D17]
agents:
  port: {kind: echo, skill: tidetable}
steps:
  - plan: {question: Tides please}
    llm:
      - reply: {call: call_port_tidetable, with: {input: Faro}}
      - reply: Done.
    received:
      port: [{params: {contains: tidetable}}]
