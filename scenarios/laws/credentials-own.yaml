name: Each request to an agent has that agent's token, and no one else sees it
basis: {documented: "openapi.yaml, PeerAuth"}
laws: [credentials-own]
