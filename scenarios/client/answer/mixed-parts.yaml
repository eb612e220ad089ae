name: Text is found among data and files
basis: {spec: "A2A 1.0 section 4.1.6; A2A 0.3 section 6.5"}
client: {level: answer}
agents:
  agent:
    kind: script
    replies:
      - parts:
          - {kind: data, data: {metres: 3}}
          - {kind: file, file: {bytes: dGlkZXM=, mimeType: application/octet-stream}}
          - {kind: text, text: High water is at noon}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
