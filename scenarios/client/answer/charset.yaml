name: A media type may have a charset
basis: {spec: "RFC 9110 section 8.3.1"}
client: {level: answer, bindings: [jsonrpc, rest], streams: false}
agents:
  agent:
    kind: script
    replies:
      - {text: High water is at noon, headers: {Content-Type: application/json; charset=utf-8}}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
