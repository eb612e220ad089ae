name: A pause has its own state and the agent's terms, and final lists it
basis: {policy: "A client must be able to pay, or answer, from the frames alone"}
requires: [pause]
laws: [pause-reported]
