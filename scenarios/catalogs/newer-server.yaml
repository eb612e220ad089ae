name: A server that answers initialize with 2025-11-25 is sent that version
basis: {policy: "MCP's version negotiation"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    protocol: "2025-11-25"
    skills: [{name: refunds, description: How to refund an order}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: <name>refunds</name>}
        reply: Refunds.
