name: A token is sent in its header, and nowhere else
basis: {spec: "A2A 1.0 section 13.4; A2A 0.3 section 4.3"}
client: {level: must, rule: token-place}
agents:
  agent:
    kind: script
    demands_token: harbour-key-7351
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
