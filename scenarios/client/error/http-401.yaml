name: A refusal of its credentials is a failure, and is not retried for ever
basis: {spec: "A2A 1.0 section 7.4; A2A 0.3 section 4.4"}
client: {level: answer, bindings: [jsonrpc, rest]}
agents:
  agent:
    kind: script
    replies:
      - {status: 401, body: {error: The token cannot be used}, headers: {WWW-Authenticate: Bearer}}
steps:
  - send: Find the tides
    outcome: failure
