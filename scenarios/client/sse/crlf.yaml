name: Lines may end with CR LF
basis: {spec: "WHATWG HTML section 9.2.6"}
client: {level: answer, bindings: [jsonrpc, rest], streams: true}
agents:
  agent:
    kind: script
    replies:
      - {chunks: ["Porto, ", "Faro, ", Lagos], style: crlf}
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
