name: HTTP+JSON requests are labelled application/a2a+json
basis: {spec: "A2A 1.0 section 11.1"}
client: {level: should, rule: media-type, dialect: "1.0", bindings: [rest]}
