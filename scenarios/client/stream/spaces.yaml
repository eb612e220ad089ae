name: A chunk that is blank or empty is a chunk like any other
basis: {spec: "A2A 1.0 section 4.2.2; A2A 0.3 section 7.2.3"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - chunks: [High, " ", "", "water ", "is at noon"]
steps:
  - send: Find the tides
    answer: {matches: 'High(\s|\\n)+water(\s|\\n)+is at noon'}
