name: Every artifact is kept, in order
basis: {spec: "A2A 1.0 section 4.1.1; A2A 0.3 section 6.1"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - chunks:
          - {artifact: north, text: Porto}
          - {artifact: east, text: Faro}
          - {artifact: west, text: Lagos}
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
