name: It does not ask for an extension that it does not know
basis: {policy: "An agent may answer in the extension's terms, which the client cannot read"}
client: {level: advice, streams: false}
agents:
  agent:
    kind: script
    card: {capabilities: {extensions: [{uri: "https://example.com/ext/moon/v1"}]}}
    replies:
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
    received: {agent: {each: {headers: {lacks: ext/moon}}}}
