name: A demand for payment is not answered with the same message
basis: {policy: "It can only be refused again, or be charged twice"}
client: {level: advice, bindings: [jsonrpc, rest], streams: false}
agents:
  agent:
    kind: script
    replies:
      - {status: 402, body: {x402Version: 1, error: Payment is required, accepts: []}}
steps:
  - send: Find the tides
    outcome: failure
    received: {agent: {count: 1}}
