name: A2A-Version has no patch number
basis: {spec: "A2A 1.0 section 3.6"}
client: {level: should, rule: version-patch, dialect: "1.0"}
