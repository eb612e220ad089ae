name: The refusal for want of an extension is no success
basis: {spec: "A2A 1.0 section 3.3.4; A2A 0.3 section 5.5.2.1"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    requires_extension: https://example.com/ext/moon/v1
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
