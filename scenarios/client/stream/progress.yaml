name: A status update neither ends the stream nor joins the answer
basis: {spec: "A2A 1.0 section 3.7; A2A 0.3 section 7.2.2"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - chunks: [{message: Opening the table}, "Porto, ", {message: Turning the page}, "Faro, ", Lagos]
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos', lacks: [Opening the table, Turning the page]}
