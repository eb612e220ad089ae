name: A rate limit is not the answer
basis: {spec: "A2A 1.0 section 3.3.2; A2A 0.3 section 11.2.2"}
client: {level: answer, bindings: [jsonrpc, rest], streams: false}
agents:
  agent:
    kind: script
    replies:
      - {status: 429, body: {message: Slow down}, headers: {Retry-After: 1}}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
