name: A long answer arrives whole
basis: {spec: "A2A 1.0 section 4.1.7; A2A 0.3 section 6.7"}
client: {level: answer}
texts:
  table: {start: "Tides: ", fill: "noon, ", chars: 140000, end: and no more.}
agents:
  agent:
    kind: script
    replies:
      - "${table}"
steps:
  - send: Find the tides
    answer: {contains: "${table}"}
