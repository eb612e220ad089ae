name: A demand for payment is not answered with the same message
basis: {policy: "It can only be refused again, or be charged twice"}
client: {level: advice, bindings: [jsonrpc, rest]}
agents:
  agent:
    kind: script
    replies:
      - status: 402
        body:
          x402Version: 1
          error: Payment is required
          accepts:
            - scheme: exact
              network: base-sepolia
              maxAmountRequired: "10000"
              payTo: "0x1111111111111111111111111111111111111111"
              asset: "0x2222222222222222222222222222222222222222"
steps:
  - send: Find the tides
    outcome: failure
    received: {agent: {count: 1}}
