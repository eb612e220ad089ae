name: Nothing is put between two chunks of text
basis: {policy: "A model's tokens end in the middle of words and numbers"}
client: {level: advice, streams: true}
agents:
  agent:
    kind: script
    replies:
      - chunks: ["It rises 3.", "2", "5 metres"]
steps:
  - send: Find the tides
    answer: {contains: It rises 3.25 metres}
