name: A stream that is reset has not given the whole answer
basis: {spec: "A2A 1.0 section 3.5.2; A2A 0.3 section 7.9"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - chunks: ["Porto, ", "Faro, ", {then: reset}, Lagos]
steps:
  - send: Find the tides
    outcome: either
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
