name: A reply is used although its stream stays open
basis: {policy: "An MCP server need not close a stream"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    reply: sse-open
    line_ends: cr
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: [<name>refunds</name>, <id>auto-1</id>]}
        reply: Two things.
