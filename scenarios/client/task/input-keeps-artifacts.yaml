name: An artifact from before a question is kept, once
basis: {spec: "A2A 1.0 section 3.4.3; A2A 0.3 section 9.4"}
client: {level: answer, reply: Lisbon}
agents:
  agent:
    kind: script
    replies:
      - state: input-required
        message: And then?
        chunks: [{artifact: north, text: "Porto, "}]
      - chunks: [{artifact: south, text: "Faro, "}, {artifact: south, text: Lagos}]
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
