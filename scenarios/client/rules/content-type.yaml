name: A JSON body is labelled as JSON
basis: {spec: "A2A 1.0 section 9.1; A2A 0.3 section 3.2.1"}
client: {level: must, rule: content-type, bindings: [jsonrpc, rest]}
