name: Chunks that append are joined, once each
basis: {spec: "A2A 1.0 section 4.2.2; A2A 0.3 section 7.2.3"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - chunks: ["Porto, ", "Faro, ", Lagos]
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
