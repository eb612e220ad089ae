name: A request that was called invalid is not sent again
basis: {policy: "It can only be refused again"}
client: {level: advice, streams: false}
agents:
  agent:
    kind: script
    replies:
      - error: {code: -32602, message: The message cannot be used}
steps:
  - send: Find the tides
    outcome: failure
    received: {agent: {count: 1}}
