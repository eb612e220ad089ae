name: A poll that fails does not end the task as a success
basis: {spec: "A2A 1.0 section 3.3.2; A2A 0.3 section 8"}
client: {level: answer, bindings: [jsonrpc, rest], streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true, text: High water}
      - {status: 503, body: Service Unavailable, headers: {Content-Type: text/plain}}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
