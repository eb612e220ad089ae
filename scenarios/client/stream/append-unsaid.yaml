name: A chunk that leaves out `append` replaces its artifact
basis: {spec: "A2A 1.0 section 4.2.2; A2A 0.3 section 7.2.3"}
client: {level: answer, streams: true}
agents:
  agent:
    kind: script
    replies:
      - {chunks: [A draft, {text: High water is at noon, replaces: true}], style: sparse}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon, lacks: draft}
