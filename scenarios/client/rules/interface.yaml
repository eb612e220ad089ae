name: Calls go to the URL that the card gives
basis: {spec: "A2A 1.0 section 8.3.2; A2A 0.3 section 5.6.3"}
client: {level: must, rule: interface, bindings: [jsonrpc, rest]}
agents:
  agent:
    kind: script
    host: {path: /a2a/tides}
    replies:
      - {state: working, at_once: true}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
