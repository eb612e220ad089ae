name: A payment goes once, only where the client sent it, and none is made up
basis: {documented: "Bindu's payment-required-flow recipe: do not invent a payment"}
laws: [payment-confined]
