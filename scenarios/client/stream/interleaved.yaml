name: Chunks go to the artifact that their id names
basis: {spec: "A2A 1.0 section 4.2.2; A2A 0.3 section 7.2.3"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - chunks:
          - {artifact: ports, text: "Porto, "}
          - {artifact: times, text: "High water "}
          - {artifact: ports, text: "Faro, "}
          - {artifact: times, text: "is at noon"}
          - {artifact: ports, text: "Lagos"}
steps:
  - send: Find the tides
    answer: {matches: '(?s)^(?=.*Porto,(\s|\\n)*Faro,(\s|\\n)*Lagos)(?=.*High water(\s|\\n)+is at noon)'}
