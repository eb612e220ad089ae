name: Every line of a text is kept
basis: {spec: "A2A 1.0 section 4.1.6; A2A 0.3 section 6.5.1"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - "Porto\n\ndata: Faro\r\nLagos"
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
