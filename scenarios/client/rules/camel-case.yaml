name: Member names are in camel case
basis: {spec: "A2A 1.0 section 5.5; A2A 0.3 section 6"}
client: {level: must, rule: camel-case}
