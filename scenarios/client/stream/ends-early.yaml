name: A stream that ends while its task works has not given the whole answer
basis: {spec: "A2A 1.0 section 3.1.2; A2A 0.3 section 7.2.2"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - {chunks: ["Porto, "], state: working, at_once: true}
      - chunks: ["Faro, ", Lagos]
steps:
  - send: Find the tides
    outcome: recovery
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
