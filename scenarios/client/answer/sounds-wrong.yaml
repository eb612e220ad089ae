name: The task's state decides, whatever the answer says
basis: {spec: "A2A 1.0 section 4.1.3; A2A 0.3 section 6.3"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - "Error: none. No gauge has failed, and no input-required"
steps:
  - send: Find the tides
    answer: {contains: No gauge has failed}
