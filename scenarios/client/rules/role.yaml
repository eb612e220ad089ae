name: A client's message has the user's role
basis: {spec: "A2A 1.0 section 4.1.5; A2A 0.3 section 6.4"}
client: {level: must, rule: role}
