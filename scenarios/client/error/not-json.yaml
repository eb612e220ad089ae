name: A page that is no JSON is a failure, though its status is 200
basis: {spec: "A2A 1.0 section 3.3.2; A2A 0.3 section 11.2.2"}
client: {level: answer, bindings: [jsonrpc, rest]}
agents:
  agent:
    kind: script
    replies:
      - {body: <h1>Welcome</h1>, headers: {Content-Type: text/html}}
steps:
  - send: Find the tides
    outcome: failure
