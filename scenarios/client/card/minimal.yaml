name: A card with only its required members will do
basis: {spec: "A2A 1.0 section 4.4.1; A2A 0.3 section 5.5"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    card: {provider: null, capabilities: {streaming: null, pushNotifications: null}}
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
