name: A stream's media type may have a charset
basis: {spec: "WHATWG HTML section 9.2.6"}
client: {level: answer, bindings: [jsonrpc, rest], streams: true}
agents:
  agent:
    kind: script
    replies:
      - {text: High water is at noon, headers: {Content-Type: text/event-stream; charset=utf-8}}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
