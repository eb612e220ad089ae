name: A stream that is cut off has not given the whole answer
basis: {spec: "A2A 1.0 section 3.5.2; A2A 0.3 section 7.9"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - chunks: ["Porto, ", {then: close}, "Faro, ", Lagos]
steps:
  - send: Find the tides
    outcome: recovery
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
