name: A payment reaches its agent exactly as the client signed it
basis: {spec: "x402: the signature covers the whole authorization"}
requires: [resume]
laws: [payment-whole]
