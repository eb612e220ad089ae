name: A reply is found in an event stream, past other messages
basis: {policy: "An MCP server may answer any request with a stream"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    reply: sse
    line_ends: crlf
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
