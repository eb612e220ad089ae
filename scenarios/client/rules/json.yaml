name: A request's body is valid JSON
basis: {spec: "A2A 1.0 section 9.1; A2A 0.3 section 3.2"}
client: {level: must, rule: json}
