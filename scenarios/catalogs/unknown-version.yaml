name: A server of an unknown version is not read
basis: {policy: "MCP's version negotiation"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    protocol: "2024-11-05"
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {lacks: [refunds, auto-1]}
        reply: Nothing.
    requests:
      hub: {includes: [{operation: initialize}], lacks: [notifications/initialized, resources/read]}
