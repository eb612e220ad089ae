name: Artifacts with no names are told apart by their ids
basis: {spec: "A2A 1.0 section 4.1.7; A2A 0.3 section 6.7"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - style: sparse
        chunks: [{artifact: a, text: Porto}, {artifact: b, text: Faro}, {artifact: c, text: Lagos}]
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
