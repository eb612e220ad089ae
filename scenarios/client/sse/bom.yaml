name: A stream may start with a byte order mark
basis: {spec: "WHATWG HTML section 9.2.6"}
client: {level: answer, bindings: [jsonrpc, rest], streams: true}
agents:
  agent:
    kind: script
    replies:
      - {text: High water is at noon, at_once: true, style: bom}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
