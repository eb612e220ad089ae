name: Only CR and LF end a line
basis: {spec: "WHATWG HTML section 9.2.6"}
client: {level: answer, bindings: [jsonrpc, rest], streams: true}
agents:
  agent:
    kind: script
    replies:
      - "Porto\u2028Faro\u0085Lagos"
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
