name: Every request carries the credentials that the card asks for
basis: {spec: "A2A 1.0 section 7.3; A2A 0.3 section 11.2.2"}
client: {level: must, rule: credentials, reply: Faro}
agents:
  agent:
    kind: script
    demands_token: harbour-key-7351
    replies:
      - {state: input-required, message: "Which harbour?", task: {id: tide-1}}
      - {state: working, at_once: true}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
