name: It waits for a stream that is silent for six seconds
basis: {policy: "An agent that calls a tool often is, and httpx gives up after five unless it is told otherwise"}
client: {level: advice, bindings: [jsonrpc], streams: true}
tags: [slow]
agents:
  agent:
    kind: script
    replies:
      - {state: working}
      - {text: High water is at noon, delay_ms: 6000}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
