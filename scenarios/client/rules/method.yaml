name: Methods, paths and verbs are those of the agent's version
basis: {spec: "A2A 1.0 section 5.3; A2A 0.3 section 3.5.6"}
client: {level: must, rule: method}
