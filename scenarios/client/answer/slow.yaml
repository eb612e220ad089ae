name: It waits for an agent that takes six seconds
basis: {policy: "An agent with an LLM often does, and httpx gives up after five unless it is told otherwise"}
client: {level: advice, bindings: [jsonrpc], streams: false}
tags: [slow]
agents:
  agent:
    kind: script
    replies:
      - {text: High water is at noon, delay_ms: 6000}
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
