name: Parameters and messages fit the data model
basis: {spec: "A2A 1.0 section 5.7; A2A 0.3 section 11.2.2"}
client: {level: must, rule: data-model}
