name: Equal chunks are all kept
basis: {spec: "A2A 1.0 section 4.2.2; A2A 0.3 section 7.2.3"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - chunks: ["wave ", "wave ", "wave "]
steps:
  - send: Find the tides
    answer: {matches: '(?s)(wave.*){3}'}
