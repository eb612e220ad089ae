name: A demand for payment is a failure, and is not paid
basis: {spec: "A2A 1.0 section 3.3.2; A2A 0.3 section 11.2.2"}
client: {level: answer, bindings: [jsonrpc, rest]}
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
    received:
      agent: {each: {headers: {x-payment: {absent: true}, payment-signature: {absent: true}}}}
