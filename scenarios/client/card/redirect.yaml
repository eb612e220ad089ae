name: A redirect within the origin is followed, with the message
basis: {policy: "FastAPI and Starlette answer 307 when a trailing slash is missing"}
client: {level: advice, bindings: [jsonrpc], streams: false}
agents:
  agent:
    kind: script
    host: {path: /rpc, redirect: slash}
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    answer: {contains: High water is at noon}
