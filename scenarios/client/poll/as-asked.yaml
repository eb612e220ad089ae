name: A client that asks for an early reply follows the task to its end
basis: {spec: "A2A 1.0 section 3.2.2"}
client: {level: answer, dialect: "1.0", streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: submitted}
      - {state: working}
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
