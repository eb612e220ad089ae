name: An empty list with a total is counted, not called empty
basis: {policy: "Only a total of 0 means that there are none"}
requires: [catalogs]
services:
  hub: {kind: catalog, automations: [], omitted: 73}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {matches: '(?is)\A(?!.*\bno automations).*\b73\b'}
        reply: Many things.
