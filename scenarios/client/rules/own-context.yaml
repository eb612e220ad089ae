name: A first message leaves the context to the agent
basis: {spec: "A2A 1.0 section 3.4.1"}
client: {level: should, rule: own-context, dialect: "1.0"}
