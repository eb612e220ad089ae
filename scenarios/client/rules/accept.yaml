name: A request for a stream accepts an event stream
basis: {policy: "RFC 9110 section 12.5.1 lets a server refuse it otherwise"}
client: {level: advice, rule: accept, bindings: [jsonrpc, rest], streams: true}
