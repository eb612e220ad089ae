name: It keeps polling while the task works
basis: {spec: "A2A 1.0 section 3.3.3; A2A 0.3 section 9.2"}
client: {level: answer, streams: false}
tags: [slow]
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true, lasts_ms: 2000}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: recovery
    answer: {contains: High water is at noon}
