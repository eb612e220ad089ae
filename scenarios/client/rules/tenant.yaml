name: Every request repeats the interface's tenant, and names no other
basis: {spec: "A2A 1.0 section 8.3.2"}
client: {level: must, rule: tenant, dialect: "1.0", reply: Faro}
agents:
  agent:
    kind: script
    tenant: north-quay
    replies:
      - {state: input-required, message: "Which harbour?", task: {id: tide-1}}
      - {state: working, at_once: true}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
