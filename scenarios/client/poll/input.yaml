name: A poll that finds a question ends the wait
basis: {spec: "A2A 1.0 section 3.4.3; A2A 0.3 section 9.4"}
client: {level: answer, streams: false, reply: Faro}
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true}
      - {state: input-required, message: "Which harbour?", lasts_ms: 60000}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: recovery
    answer: {contains: High water is at noon}
