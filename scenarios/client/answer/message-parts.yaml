name: Every part of a Message is kept, in order
basis: {spec: "A2A 1.0 section 4.1.4; A2A 0.3 section 6.4"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - as: message
        parts: [{kind: text, text: "Porto, "}, {kind: text, text: "Faro, "}, {kind: text, text: "Lagos"}]
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
