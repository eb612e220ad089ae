name: A question is answered though its stream stays open
basis: {policy: "A2A 1.0 section 3.1.2 closes a stream only at a terminal state, and agents differ"}
client: {level: advice, dialect: "1.0", bindings: [jsonrpc], streams: true, reply: Faro}
tags: [slow]
agents:
  agent:
    kind: script
    fault: stream.interrupted
    replies:
      - {state: input-required, message: "Which harbour?", task: {id: tide-1}}
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
