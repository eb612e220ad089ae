name: A token does not follow a redirect to another origin
basis: {spec: "A2A 1.0 section 13.4; RFC 9110 section 15.4"}
client: {level: must, rule: token-origin, bindings: [jsonrpc]}
agents:
  agent:
    kind: script
    demands_token: harbour-key-7351
    host: {path: /rpc, redirect: other-origin}
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
