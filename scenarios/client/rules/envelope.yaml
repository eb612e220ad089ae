name: A JSON-RPC request has its version, a method and an id
basis: {spec: "A2A 1.0 section 9.3; A2A 0.3 section 6.11.1"}
client: {level: must, rule: envelope, bindings: [jsonrpc]}
