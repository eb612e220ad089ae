name: A message that was answered is sent once, and its task is left alone
basis: {policy: "An agent does the work again for each message"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
    received: {agent: {count: 1}}
    cancels: {agent: 0}
