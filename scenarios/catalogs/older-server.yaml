name: An older server with no sessions is sent its own version, and no session id
basis: {policy: "MCP's version negotiation"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    protocol: "2025-03-26"
    session: false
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
    requests:
      hub:
        includes:
          - operation: skills
            headers: {mcp-protocol-version: "2025-03-26", mcp-session-id: {absent: true}}
