name: An error page from a proxy is a failure
basis: {spec: "A2A 1.0 section 3.3.2; A2A 0.3 section 11.2.2"}
client: {level: answer, bindings: [jsonrpc, rest]}
agents:
  agent:
    kind: script
    replies:
      - {status: 502, body: <h1>Bad Gateway</h1>, headers: {Content-Type: text/html}}
steps:
  - send: Find the tides
    outcome: failure
